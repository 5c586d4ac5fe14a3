import { type OpenStackStandIn, startOpenStack } from '@slipway/sandbox';
import { planMachines } from '..';
import {
  clientOf,
  signInTo,
} from '../../../../../connectors/openstack/__testUtils__/clients';
import { checkCloud, offerOf } from '../../offer';
import { pool, recordsOf } from '../__testUtils__/project';

let openStack: OpenStackStandIn;
let cloud: ReturnType<typeof clientOf>;
let ids: OpenStackStandIn['ids'];

beforeAll(async () => {
  openStack = await startOpenStack({ pageSize: 100 });
  cloud = clientOf(signInTo(openStack), { readOnly: true });
  ids = openStack.ids;
});
afterEach(() => openStack.setFaults({}));
afterAll(() => openStack.stop());

function plan(machines: object, input = {}) {
  return planMachines(cloud, {
    cluster: 'shop',
    machines: { subnet: ids.subnet, pools: [pool()], ...machines },
    records: recordsOf(),
    ...input,
  });
}

async function problems(machines: object, input = {}) {
  const { findings } = await plan(machines, input);
  return findings.map(
    ({ code, path, message }) => `${code} ${path}: ${message}`,
  );
}

const named = (name: string, fields = {}) => ({
  servers: [{ name, roles: ['worker'], ...fields }],
});
const pooled = (fields: object) => ({ pools: [pool(fields)] });
const idOf = async (name: string) =>
  (await openStack.servers.list()).find(each => each.name === name)!.id;

it('pins, sizes and describes sound machines, and the same again from what it pinned', async () => {
  const result = await plan({
    floatingNetwork: ids.externalNetwork,
    ...pooled({ flavor: '4' }),
    ...named('spare-1'),
  });
  expect(result).toMatchObject({
    findings: [],
    machines: {
      pools: [{ flavor: 'm1.large' }],
      servers: [{ id: await idOf('spare-1'), flavor: 'm1.medium' }],
    },
    size: { nodes: { max: 3 }, cpus: { max: 10 }, memoryGiB: { max: 20 } },
    instances: [
      { name: 'shop-work-1' },
      { name: 'shop-work-2' },
      { name: 'spare-1', address: expect.stringMatching(/^10\.20\./) },
    ],
  });
  expect(result.facts).toContainEqual({
    label: 'Pool work',
    value: '2 servers of m1.large (4 CPUs, 8 GiB), ubuntu-22.04, as worker',
  });
  expect(await plan(result.machines!)).toEqual(result);
});

it.each<[string, () => object, RegExp]>([
  [
    'a network for a subnet',
    () => ({ subnet: ids.network }),
    /^subnet-is-network machines.subnet: .*network nodes.*nodes-subnet \(10.20.0.0\/22, /,
  ],
  [
    "a subnet's name",
    () => ({ subnet: 'nodes-subnet' }),
    /^subnet-unknown .*Use the id of: nodes-subnet \([^)]*\)\.$/,
  ],
  [
    'an internal floating network',
    () => ({ floatingNetwork: ids.network }),
    /^network-not-external .*public/,
  ],
  [
    'a subnet for a floating network',
    () => ({ floatingNetwork: ids.subnet }),
    /^network-is-subnet/,
  ],
  [
    'an unknown floating network',
    () => ({ floatingNetwork: 'none' }),
    /^network-unknown .*public/,
  ],
  [
    'a subnet without a router',
    () => ({
      subnet: ids.isolatedSubnet,
      floatingNetwork: ids.externalNetwork,
    }),
    /^network-not-routed machines.floatingNetwork/,
  ],
  [
    'a misspelt flavor',
    () => pooled({ flavor: 'm1.larg' }),
    /^flavor-unknown machines.pools\[0\].flavor: .*nearest is m1.large/,
  ],
  [
    'an image name that repeats',
    () => pooled({ image: 'nightly' }),
    /^image-ambiguous/,
  ],
  [
    'a deactivated image',
    () => pooled({ image: 'centos-7' }),
    /^image-not-active/,
  ],
  [
    'too little memory',
    () => pooled({ flavor: 'm1.tiny', diskGiB: 20 }),
    /^flavor-too-small/,
  ],
  [
    'too little disk',
    () => pooled({ image: 'rocky-9' }),
    /^disk-too-small .*50 GiB/,
  ],
  [
    'a flavor without a disk',
    () => pooled({ flavor: 'v1.diskless' }),
    /^disk-too-small .*no disk of its own/,
  ],
  [
    'an unknown zone',
    () => pooled({ zone: 'zone-c' }),
    /^zone-unknown .*zone-b/,
  ],
  [
    'a pool name with a capital',
    () => pooled({ name: 'Work' }),
    /^name-invalid/,
  ],
  [
    'server names that are too long',
    () => pooled({ name: 'w'.repeat(60) }),
    /^node-name-invalid/,
  ],
  [
    'two pools of one name',
    () => ({ pools: [pool(), pool()] }),
    /^name-repeated machines.pools\[1\]/,
  ],
  ['no machines', () => pooled({ count: 0 }), /^machines-missing/],
  [
    'a count in words',
    () => pooled({ count: 'two' }),
    /^field-invalid machines.pools\[0\].count/,
  ],
  [
    'an unknown server',
    () => named('spare-4'),
    /^server-unknown machines.servers\[0\].name/,
  ],
  ['a server name that repeats', () => named('twin'), /^server-ambiguous/],
  [
    'a server that was replaced',
    () => named('spare-1', { id: 'earlier' }),
    /^server-replaced/,
  ],
  [
    'a server name that no node can have',
    () => named('Legacy-DB'),
    /^node-name-invalid/,
  ],
  [
    'a server on another subnet',
    () => named('off-grid'),
    /^server-not-on-subnet .*10\.30\./,
  ],
])('reports %s, and nothing else', async (_, machines, problem) => {
  expect(await problems(machines())).toEqual([expect.stringMatching(problem)]);
});

it('reports every problem at once, and an id that the options repeat only once', async () => {
  const options = {
    subnet: { path: 'lb.subnet', id: ids.network },
    router: { path: 'route.router', id: 'none' },
  };
  const { findings } = await plan(
    { subnet: ids.network, ...pooled({ flavor: 'x' }), ...named('twin') },
    { options, keyName: 'lost' },
  );
  expect(findings.map(({ code }) => code)).toEqual([
    'subnet-is-network',
    'router-unknown',
    'server-ambiguous',
    'flavor-unknown',
    'key-pair-unknown',
  ]);
});

it("checks the options' own ids", async () => {
  const options = {
    floatingNetwork: { path: 'lb.floating', id: ids.externalNetwork },
    router: { path: 'route.router', id: ids.router },
  };
  expect(await problems({}, { options })).toEqual([]);
  expect(await problems({ subnet: ids.isolatedSubnet }, { options })).toEqual([
    expect.stringMatching(/^network-not-routed lb.floating/),
    expect.stringMatching(/^router-not-on-subnet route.router/),
  ]);
});

it('refuses a name that another server has', async () => {
  const nameOf = () => 'spare-2';
  expect(await problems(pooled({ count: 1 }), { nameOf })).toEqual([
    expect.stringMatching(/^server-name-taken/),
  ]);
});

it("neither takes nor offers another cluster's server", async () => {
  const spec = {
    machines: {
      subnet: ids.subnet,
      ...named('spare-1', { id: await idOf('spare-1') }),
    },
  };
  const records = recordsOf({ id: 'c1', name: 'blog', spec });
  expect(await problems(named('spare-1'), { records })).toEqual([
    expect.stringMatching(/^server-taken .*blog/),
  ]);
  expect(
    await problems(named('spare-1'), { records, cluster: 'blog' }),
  ).toEqual([]);

  const offered = (await offerOf(cloud, records)).servers.map(
    ({ name }) => name,
  );
  expect(offered).toContain('spare-2');
  expect(offered).not.toContain('spare-1');
});

it('holds only what is added against the quota', async () => {
  await openStack.setQuotas({ instances: 10, floatingip: 2, cores: -1 });
  const machines = {
    floatingNetwork: ids.externalNetwork,
    ...pooled({ count: 3 }),
  };
  expect(await problems(machines)).toEqual([
    expect.stringContaining('room for 2 more servers of 10, and this needs 3'),
    expect.stringContaining('room for 2 more floating IPs'),
  ]);
  const previous = { subnet: ids.subnet, ...machines, ...pooled({ count: 1 }) };
  expect(await problems(machines, { previous, maker: 'platform' })).toEqual([]);
});

it('lets a pool shrink although its image is gone', async () => {
  const previous = {
    subnet: ids.subnet,
    ...pooled({ image: 'centos-7', count: 3 }),
  };
  expect(
    await problems(pooled({ image: 'centos-7' }), {
      previous,
      maker: 'platform',
    }),
  ).toEqual([]);
});

it('does not fail on a quota that it may not read', async () => {
  openStack.setFaults({ status: 403, matching: 'quotas' });
  expect((await plan({})).findings).toMatchObject([
    { severity: 'info', code: 'quota-unknown' },
  ]);
});

it('offers by name what can be used', async () => {
  const offer = await offerOf(cloud, recordsOf());
  expect(offer).toMatchObject({
    project: 'platform',
    subnets: [
      { name: 'isolated-subnet' },
      { id: ids.subnet, cidr: '10.20.0.0/22', network: { name: 'nodes' } },
    ],
    externalNetworks: [{ id: ids.externalNetwork, name: 'public' }],
    routers: [
      {
        name: 'gateway',
        externalNetworkId: ids.externalNetwork,
        subnetIds: [ids.subnet],
      },
    ],
  });
  expect(offer.flavors[0]).toMatchObject({
    name: 'm1.tiny',
    cpus: 1,
    memoryGiB: 0.5,
  });
  expect(offer.images.map(({ name }) => name)).not.toContain('centos-7');
});

it('names the rights that are missing', async () => {
  openStack.setFaults({ status: 403, service: 'image' });
  expect(await checkCloud(cloud)).toEqual({
    description: `project platform at ${openStack.authUrl}`,
    missingRights: ['list images'],
  });
});
