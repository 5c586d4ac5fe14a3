/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its providers. */
import {
  allRoles,
  driverOf,
  startSite,
  type TestSite,
} from '../../../plugins/cluster-backend/src/providers/rke/__testUtils__/startSite';
import { startRealOpenStack } from '../harness/openStack';

const name = 'shop';
let site: TestSite;

beforeAll(async () => {
  site = await startSite(startRealOpenStack);
});

afterAll(() => site?.stop());

it('builds a cluster, shrinks and upgrades it, and leaves nothing in Neutron', async () => {
  const { cloud, config, pool, specOf } = site;
  const driver = driverOf(config);
  const before = await cloud.snapshot();

  await driver.carryOut({
    operation: 'create',
    name,
    spec: specOf(
      {
        floatingNetwork: cloud.ids.externalNetwork,
        pools: [pool('main', allRoles), pool('work', ['worker'])],
      },
      { kubernetes_version: 'v1.29.9-rancher1-1' },
    ),
  });
  expect(await driver.statusOf(name)).toMatchObject({
    health: 'healthy',
    message: '2 of 2 nodes ready.',
  });

  await driver.carryOut({
    operation: 'update',
    name,
    patch: {
      kubernetes_version: 'v1.30.5-rancher1-1',
      machines: { pools: [{ name: 'work', $patch: 'delete' }] },
    },
  });
  expect(await driver.statusOf(name)).toMatchObject({
    version: '1.30.5',
    message: '1 of 1 nodes ready.',
  });
  expect((await cloud.snapshot()).floatingIps).toHaveLength(
    before.floatingIps.length + 1,
  );

  await driver.carryOut({ operation: 'delete', name });
  expect(await driver.statusOf(name)).toBeUndefined();
  expect(await cloud.snapshot()).toEqual(before);
});
