import { rancherProvider } from '.';
import { describeConformance } from '../shared/__testUtils__/conformance';
import { useSandbox } from './__testUtils__/sandbox';

jest.setTimeout(60_000);

const start = useSandbox();

describeConformance('Rancher', rancherProvider, async () => {
  const { cloud, rancher, made, ...target } = await start();
  return {
    ...target,
    references: [],
    patch: { machines: { pools: [{ name: 'work', count: 2 }] } },
    snapshot: async () => [
      ...(await rancher.settled('Cluster')),
      ...(await rancher.settled('OpenstackConfig')),
      ...(await rancher.settled('Secret')),
      ...(await made()),
    ],
    setDown(down) {
      rancher.setFaults({ down });
      cloud.setFaults({ down });
    },
  };
});
