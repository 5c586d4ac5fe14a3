import { type OpenStackStandIn, startOpenStack } from '@slipway/sandbox';
import {
  makeMachines,
  planMachines,
  removeAllMachines,
  removeSurplusMachines,
  surveyMachines,
} from '..';
import {
  clientOf,
  signInTo,
} from '../../../../../connectors/openstack/__testUtils__/clients';
import type { StepContext } from '../../../../provider';
import { cancelAtEachLog } from '../../../__testUtils__/drive';
import { pool, recordsOf, stepFor } from '../__testUtils__/project';

let openStack: OpenStackStandIn;
let cloud: ReturnType<typeof clientOf>;
let step: StepContext;
let untouched: Awaited<ReturnType<OpenStackStandIn['snapshot']>>;

const connect = (sshFrom: string[]) =>
  clientOf({ ...signInTo(openStack), sshFrom, apiFrom: ['198.51.100.0/24'] });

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

const make = (count: number, machines = {}) =>
  makeMachines(cloud, step, layout(count, machines), { keyName: 'slipway' });

async function added() {
  const now = await openStack.snapshot();
  return (['servers', 'ports', 'floatingIps', 'securityGroups'] as const).map(
    kind => now[kind].length - untouched[kind].length,
  );
}

async function admitted() {
  const group = (await cloud.neutron.securityGroups()).find(({ name }) =>
    name.startsWith('shop-'),
  )!;
  return group.security_group_rules
    .filter(({ direction }) => direction === 'ingress')
    .map(
      rule =>
        `${rule.port_range_min ?? 'all'} ${rule.remote_ip_prefix ?? (rule.remote_group_id === group.id && 'itself')}`,
    )
    .sort();
}

beforeAll(async () => {
  openStack = await startOpenStack({ pageSize: 100, buildMs: 5 });
  cloud = connect(['192.0.2.7/24']);
  await cloud.neutron.securityGroups();
  untouched = await openStack.snapshot();
});
beforeEach(() => {
  step = stepFor('shop');
});
afterEach(async () => {
  openStack.setFaults({});
  await removeAllMachines(cloud, step);
});
afterAll(() => openStack.stop());

it('makes a pool once, shrinks it, and leaves the project as it was', async () => {
  const machines = await make(2);
  expect(machines).toMatchObject(
    [1, 2].map(number => ({
      name: `shop-work-${number}`,
      status: 'ACTIVE',
      address: expect.stringMatching(/^10\.20\./),
      floatingAddress: expect.stringMatching(/^198\.18\./),
    })),
  );
  expect(await make(2)).toEqual(machines);
  expect(await added()).toEqual([2, 2, 2, 1]);
  expect(await step.readLedger()).toHaveLength(7);

  await removeSurplusMachines(cloud, step, layout(1));
  expect(await added()).toEqual([1, 1, 1, 1]);
  expect(await step.readLedger()).toHaveLength(4);
  expect(
    (await surveyMachines(cloud))(step.clusterId, layout(2)),
  ).toMatchObject({ found: [machines[0]], missing: [{ name: 'shop-work-2' }] });

  await removeAllMachines(cloud, step);
  expect(await openStack.snapshot()).toEqual(untouched);
  expect(await step.readLedger()).toEqual([]);
});

it('makes nothing twice when the answer to each create is lost', async () => {
  for (const matching of [
    'security-groups',
    'rules',
    'ports',
    'servers',
    'floatingips',
  ]) {
    openStack.setFaults({ loseAnswers: true, writesOnly: true, matching });
    await expect(make(1)).rejects.toThrow('closed the connection');
  }
  openStack.setFaults({});
  await make(1);
  expect(await added()).toEqual([1, 1, 1, 1]);
  expect(await step.readLedger()).toHaveLength(4);
});

it('removes by the tag what never reached the ledger', async () => {
  await makeMachines(cloud, { ...step, record: async () => {} }, layout(1), {});
  await removeAllMachines(cloud, step);
  expect(await openStack.snapshot()).toEqual(untouched);
});

it('writes nothing once it is cancelled', async () => {
  const snapshot = () => openStack.snapshot();
  await cancelAtEachLog(
    step,
    each => makeMachines(cloud, each, layout(1), {}),
    snapshot,
  );
  expect(await added()).toEqual([1, 1, 1, 1]);
  await cancelAtEachLog(step, each => removeAllMachines(cloud, each), snapshot);
  expect(await snapshot()).toEqual(untouched);
});

it("admits the nodes and the target's ranges, and never removes an existing server", async () => {
  const spare = (await openStack.servers.list()).find(
    ({ name }) => name === 'spare-1',
  )!;
  const servers = [{ name: spare.name, id: spare.id, roles: ['worker'] }];
  const [, existing] = await make(1, { servers });
  expect(existing).toMatchObject({
    id: spare.id,
    address: spare.fixedAddresses[0],
  });
  const always = [
    '30000 10.20.0.0/22',
    '30000 10.20.0.0/22',
    '6443 198.51.100.0/24',
  ];
  expect(await admitted()).toEqual([
    '22 192.0.2.0/24',
    ...always,
    `all ${existing.address}/32`,
    'all itself',
  ]);

  await makeMachines(connect([]), step, layout(1), {});
  expect(await admitted()).toEqual([
    ...always,
    `all ${existing.address}/32`,
    'all itself',
  ]);
  await removeSurplusMachines(cloud, step, layout(1));
  expect(await admitted()).toEqual([...always, 'all itself']);

  await removeAllMachines(cloud, step);
  expect(await openStack.snapshot()).toEqual(untouched);
});

it("neither uses nor removes somebody's server of the same name", async () => {
  const theirs = await openStack.servers.create({
    name: 'shop-work-1',
    metadata: { 'slipway-cluster': 'another' },
  });
  await expect(make(1)).rejects.toThrow(
    'which Slipway did not make for this cluster',
  );
  await removeSurplusMachines(cloud, step, layout(0));
  await removeAllMachines(cloud, step);
  expect(await added()).toEqual([1, 1, 0, 0]);
  await openStack.servers.remove(theirs.id);
});

it("reports a failed build with Nova's fault, and builds that server again on the next try", async () => {
  openStack.setFaults({ failServers: ['shop-work-2'] });
  await expect(make(2)).rejects.toThrow(
    /shop-work-2 is ERROR.*No valid host was found/,
  );
  openStack.setFaults({});

  const records = recordsOf({
    id: step.clusterId,
    name: 'shop',
    made: await step.readLedger(),
  });
  expect(
    (await planMachines(cloud, { ...layout(2), records })).findings,
  ).toEqual([]);
  expect(await make(2)).toMatchObject([
    { status: 'ACTIVE' },
    { status: 'ACTIVE' },
  ]);
  expect(await added()).toEqual([2, 2, 2, 1]);
});
