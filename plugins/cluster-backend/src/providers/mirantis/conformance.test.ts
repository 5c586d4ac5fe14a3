import { startWorkloads, type Workloads } from '@slipway/sandbox';
import { mirantisProvider } from '.';
import { describeConformance } from '../shared/__testUtils__/conformance';
import {
  addRoutedSubnet,
  allowedServers,
  clusters,
  startWorld,
} from './__testUtils__/world';
import { initPathOf, keys } from './model/keys';

jest.setTimeout(180_000);

let workloads: Workloads;
beforeAll(async () => {
  workloads = await startWorkloads({});
});
afterAll(() => workloads.stop());

describeConformance('Mirantis', mirantisProvider, async () => {
  const world = await startWorld(workloads);
  const { cloud, git, config } = world;
  // One machine of each kind, since the suite builds the cluster dozens of times.
  world.repository.commit(
    Object.fromEntries(
      clusters.map(name => [
        initPathOf(name),
        world.init(name).replace(/.*_node0[23]_.*\n/g, ''),
      ]),
    ),
  );
  for (const pool of world.spec.machines.pools) pool.count = 1;
  return {
    config,
    allowedServers,
    secrets: [
      config.openstack.password,
      config.clusterCredentials.password,
      config.git.password,
      'BEGIN PGP',
    ],
    spec: world.spec,
    references: [],
    patch: { _param: { [keys.subnet]: await addRoutedSubnet(world) } },
    otherMachines: 1,
    marksInLedger: true,
    portable: ({ name, spec: { _param } }: any) => ({
      name,
      spec: { _param, machines: { subnet: _param[keys.subnet] } },
    }),
    afterSteps: world.deploy,
    snapshot: async () => [
      await cloud.snapshot(),
      world.repository.text([
        'show',
        ...clusters.map(name => `main:${initPathOf(name)}`),
      ]),
    ],
    setDown(down) {
      cloud.setFaults({ down });
      git.setFaults({ down });
    },
    stop: world.stop,
  };
});
