import { describeConformance } from '../shared/__testUtils__/conformance';
import { allRoles, startSite } from './__testUtils__/startSite';
import { rkeProvider } from '.';

jest.setTimeout(120_000);

describeConformance('RKE', rkeProvider, async () => {
  const { cloud, workloads, config, pool, specOf, stop } = await startSite();
  return {
    config,
    secrets: [cloud.users.slipway.password, 'stand#in', 'PRIVATE KEY'],
    spec: specOf({ pools: [pool('nodes', allRoles)] }),
    references: [],
    patch: { machines: { pools: [{ name: 'nodes', count: 3 }] } },
    isOutput: line => line.startsWith('rke: '),
    snapshot: async () => [await cloud.snapshot(), await workloads.names()],
    setDown: down => cloud.setFaults({ down }),
    stop,
  };
});
