/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin exports neither its connectors nor its providers. */
import type { OpenStack } from '@slipway/sandbox';
import { clientOf } from '../../../plugins/cluster-backend/src/connectors/openstack/__testUtils__/clients';
import {
  makeMachines,
  planMachines,
  removeAllMachines,
  removeSurplusMachines,
} from '../../../plugins/cluster-backend/src/providers/shared/openstack/machines';
import {
  pool,
  recordsOf,
  stepFor,
} from '../../../plugins/cluster-backend/src/providers/shared/openstack/machines/__testUtils__/project';
import {
  checkCloud,
  offerOf,
} from '../../../plugins/cluster-backend/src/providers/shared/openstack/offer';
import { startRealOpenStack } from '../harness/openStack';

let openStack: OpenStack;
let cloud: ReturnType<typeof clientOf>;

function connect(config: object) {
  return clientOf({ authUrl: openStack.authUrl, ...config });
}

function layout(count: number, machines = {}) {
  const { subnet, externalNetwork: floatingNetwork } = openStack.ids;
  return {
    cluster: 'shop',
    machines: {
      subnet,
      floatingNetwork,
      pools: [pool({ count })],
      ...machines,
    },
  };
}

async function findingsFor(count: number, machines = {}) {
  return (
    await planMachines(cloud, {
      ...layout(count, machines),
      records: recordsOf(),
    })
  ).findings;
}

beforeAll(async () => {
  openStack = await startRealOpenStack();
  const { username, password } = openStack.users.slipway;
  cloud = connect({
    username,
    password,
    projectName: openStack.project.name,
    sshFrom: ['192.0.2.7/24', '2001:db8::/32'],
    apiFrom: ['0.0.0.0/0'],
  });
});
afterAll(() => openStack?.stop());

it('signs in to Keystone in each way', async () => {
  const { project, users, applicationCredential } = openStack;
  const { id, username, password } = users.clusters;
  for (const config of [
    { userId: id, password, projectId: project.id },
    {
      username,
      password,
      userDomainName: 'Default',
      projectName: project.name,
    },
    {
      applicationCredentialId: applicationCredential.id,
      applicationCredentialSecret: applicationCredential.secret,
    },
  ]) {
    expect(await connect(config).project()).toMatchObject({
      ...project,
      region: openStack.region,
    });
  }
  expect((await checkCloud(cloud)).missingRights).toEqual([]);
});

it.each([
  {
    name: 'password',
    config: { username: 'nobody', password: 'wrong', projectName: 'none' },
  },
  {
    name: 'application credential',
    config: {
      applicationCredentialId: 'none',
      applicationCredentialSecret: 'wrong',
    },
  },
])('leaves a wrong $name to the operator', async ({ config }) => {
  await expect(connect(config).project()).rejects.toMatchObject({
    message: expect.stringContaining('refused the credentials'),
    needsOperator: true,
  });
});

it("offers Neutron's subnets, external networks and routers", async () => {
  const { ids } = openStack;
  const offer = await offerOf(cloud, recordsOf());
  expect(offer.subnets.map(({ id }) => id)).toEqual([
    ids.isolatedSubnet,
    ids.subnet,
  ]);
  expect(offer.externalNetworks).toContainEqual({
    id: ids.externalNetwork,
    name: 'public',
  });
  expect(offer.routers).toMatchObject([
    { externalNetworkId: ids.externalNetwork, subnetIds: [ids.subnet] },
  ]);
});

it('checks ids, routes and the quota', async () => {
  const { ids } = openStack;
  expect(await findingsFor(2)).toEqual([]);
  expect(await findingsFor(2, { subnet: ids.network })).toMatchObject([
    { code: 'subnet-is-network', message: expect.stringContaining(ids.subnet) },
  ]);
  expect(await findingsFor(2, { subnet: ids.isolatedSubnet })).toMatchObject([
    { code: 'network-not-routed' },
  ]);
  await openStack.setQuotas({ floatingip: 2 });
  expect(await findingsFor(3)).toMatchObject([
    {
      code: 'quota-exceeded',
      message: expect.stringContaining('2 more floating IPs'),
    },
  ]);
});

it('finds its work again by the tags alone, and removes all of it', async () => {
  const before = await openStack.snapshot();
  const log = jest.fn(async () => {});
  const step = { ...stepFor('shop'), record: async () => {}, log };
  const machines = await makeMachines(cloud, step, layout(2), {});
  expect(machines.map(each => each.floatingAddress)).toEqual([
    expect.any(String),
    expect.any(String),
  ]);

  log.mockClear();
  expect(await makeMachines(cloud, step, layout(2), {})).toEqual(machines);
  expect(log).not.toHaveBeenCalled();

  await removeSurplusMachines(cloud, step, layout(1));
  expect((await openStack.snapshot()).floatingIps).toMatchObject([
    { name: machines[0].floatingAddress },
  ]);
  await removeAllMachines(cloud, step);
  expect(await openStack.snapshot()).toEqual(before);
});
