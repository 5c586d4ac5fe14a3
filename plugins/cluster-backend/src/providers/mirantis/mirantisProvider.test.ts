import { mirantisDeclaration, type Plan } from '@slipway/plugin-cluster-common';
import { startWorkloads, type Workloads } from '@slipway/sandbox';
import { mirantisProvider } from '.';
import type { Connection, StepResults } from '../provider';
import {
  listClusters,
  planIntent,
  planOf,
  runSteps,
} from '../shared/__testUtils__/drive';
import type { TestContext } from '../shared/__testUtils__/memoryRecords';
import { addRoutedSubnet, startWorld, type World } from './__testUtils__/world';
import { initPathOf, keys } from './model/keys';

jest.setTimeout(120_000);

let workloads: Workloads;
let world: World;
beforeAll(async () => {
  workloads = await startWorkloads({});
});
afterAll(() => workloads.stop());

const errorsOf = ({ findings }: Plan) =>
  findings
    .filter(({ severity }) => severity === 'error')
    .map(({ code }) => code);
const withParams = (lines: string) => `parameters:\n  _param:\n    ${lines}\n`;

async function sixServers() {
  const roles = {
    cfg: ['salt-master'],
    ctl: ['controlplane', 'etcd'],
    cmp: ['worker'],
  };
  const servers = ['cfg01', 'ctl01', 'ctl02', 'ctl03', 'cmp01', 'cmp02'].map(
    host => ({
      name: `${host}.sample.test`,
      roles: roles[host.slice(0, 3) as keyof typeof roles],
    }),
  );
  for (const { name } of servers) await world.cloud.servers.create({ name });
  return {
    ...world.spec,
    machines: { subnet: world.cloud.ids.subnet, servers },
  };
}

describe('a plan', () => {
  let connection: Connection;
  beforeAll(async () => {
    world = await startWorld(workloads);
    connection = world.connect();
  });
  afterAll(() => world.stop());

  it('names the servers as the model does, and shows no password', async () => {
    const { facts, files } = await planOf(connection, 'other', world.spec);
    expect(facts).toContainEqual({
      label: 'Instances',
      value:
        'cfg01.other.test, ctl01.other.test, ctl02.other.test, ctl03.other.test, cmp01.other.test, cmp02.other.test',
    });
    expect(files[0].content).toContain(`${keys.password}: '(not shown)'`);
  });

  it.each([
    ['absent', 'folder-unusable'],
    ['../system', 'name-invalid'],
    ['a.b', 'name-invalid'],
  ])('refuses the name %s', async (name, code) => {
    expect(errorsOf(await planOf(connection, name, world.spec))).toEqual([
      code,
    ]);
  });

  it('refuses machines that the model does not expect', async () => {
    const { subnet, pools } = world.spec.machines;
    const machines = {
      subnet,
      pools: [{ ...pools[0], roles: ['salt-master', 'worker'] }, pools[1]],
      servers: [{ name: 'spare-1', roles: ['worker'] }],
    };
    expect(
      errorsOf(await planOf(connection, 'other', { machines, deployed: true })),
    ).toEqual([
      'salt-master-is-node',
      'machines-miscounted',
      'instance-misnamed',
      'deployed-with-pools',
      'floating-network-missing',
    ]);
  });

  it('names the subnets of a network that is given for one', async () => {
    const _param = {
      ...world.spec._param,
      [keys.subnet]: world.cloud.ids.network,
    };
    const { findings } = await planOf(connection, 'other', {
      ...world.spec,
      _param,
    });
    expect(findings[0]).toMatchObject({
      path: `_param.${keys.subnet}`,
      message: expect.stringContaining('nodes-subnet'),
    });
  });

  it('refuses a private key, and a target with neither a key nor leave for clear text', async () => {
    const wrong = world.connect({ gpgPublicKeyFile: world.privateKeyFile });
    expect(errorsOf(await planOf(wrong, 'other', world.spec))).toEqual([
      'gpg-key-unusable',
    ]);
    expect(() => world.connect({ gpgPublicKeyFile: undefined })).toThrow(
      /allowClearTextPassword/,
    );
  });

  it('is destructive for a deployed cluster, and lists the stale nodes', async () => {
    const plan = await planOf(connection, 'sample', {
      ...(await sixServers()),
      deployed: true,
    });
    expect(errorsOf(plan)).toEqual([]);
    expect(plan.changes.at(-1)).toMatchObject({
      disruption: 'destructive',
      description: expect.stringContaining(
        'ctl01, ctl02, ctl03, cmp01, cmp02.',
      ),
    });
  });

  it.each([
    {
      name: 'refuses a later class that sets a key',
      classes: '',
      key: keys.region,
      codes: ['keys-overridden'],
    },
    {
      name: 'allows an included class to set one',
      classes: 'cluster.other.base',
      key: keys.region,
      codes: [],
    },
    {
      name: "refuses an included class's constant",
      classes: 'cluster.other.base',
      key: `=${keys.region}`,
      codes: ['keys-overridden'],
    },
  ])('$name', async ({ classes, key, codes }) => {
    world.repository.commit({
      [initPathOf('other')]: `classes: [${classes}]\n`,
      'classes/cluster/other/base/init.yml': withParams(`${key}: Two`),
    });
    expect(errorsOf(await planOf(connection, 'other', world.spec))).toEqual(
      codes,
    );
  });
});

describe('a run', () => {
  beforeEach(async () => {
    world = await startWorld(workloads);
  });
  afterEach(() => world.stop());

  const stepsOf = ({ plan }: TestContext) =>
    mirantisDeclaration.operations[plan.intent.operation]!.map(({ id }) => id);
  const run = (connection: Connection, context: TestContext) =>
    runSteps(connection, stepsOf(context), context);
  const create = async (connection: Connection, spec: object = world.spec) =>
    world.records.begin(await planOf(connection, 'sample', spec));
  async function later(connection: Connection, wish: object) {
    const [{ mark: id, externalId }] = await listClusters(connection);
    const intent = { operation: 'update' as const, name: 'sample', ...wish };
    return world.records.begin(
      await planIntent(connection, intent, { id, externalId }),
    );
  }
  async function verdict(
    connection: Connection,
    { plan }: TestContext,
    results: StepResults,
  ) {
    const [observation] = await listClusters(connection);
    return connection.judge({ plan, results, observation });
  }
  const waitingFor = (words: RegExp) => ({
    state: 'waiting',
    forPerson: expect.stringMatching(words),
  });

  it('waits for the review, the deployment and the nodes, and for the review of its delete', async () => {
    const { repository } = world;
    const original = world.init();
    const connection = world.connect({
      git: { ...world.config.git, push: 'review' },
    });
    const context = await create(connection);
    const results = await run(connection, context);
    expect(await verdict(connection, context, results)).toEqual(
      waitingFor(/merge the branch slipway/),
    );
    expect(world.init()).toBe(original);

    repository.merge(repository.reviews()[0], 'squash');
    expect(await verdict(connection, context, results)).toEqual(
      waitingFor(/attach its kubeconfig/),
    );
    await world.deploy(context);
    expect(await verdict(connection, context, results)).toEqual({
      state: 'succeeded',
    });
    await workloads.setNodes('mcp-sample', [
      { name: 'ctl01', kubeletVersion: 'v1.13.6' },
    ]);
    expect(await verdict(connection, context, results)).toEqual(
      waitingFor(/Drain and delete/),
    );

    const deletion = await later(connection, { operation: 'delete' });
    const removed = await run(connection, deletion);
    expect(await verdict(connection, deletion, removed)).toEqual(
      waitingFor(/merge the branch/),
    );
    repository.merge(repository.reviews()[0]);
    expect(await listClusters(connection)).toEqual([]);
    expect(world.init()).toBe(original);
  });

  it('loses nothing when the push is refused, and goes on from there', async () => {
    const connection = world.connect();
    const context = await create(connection);
    world.repository.protect(['main']);
    await expect(run(connection, context)).rejects.toThrow(/refused the push/);
    const made = await world.cloud.snapshot();
    expect(await listClusters(connection)).toMatchObject([
      { status: { phase: 'creating', health: 'unknown' } },
    ]);

    world.repository.protect([]);
    await run(connection, context);
    expect(await world.cloud.snapshot()).toEqual(made);
    expect(world.init()).toContain(`${keys.enabled}: True`);
    expect(world.repository.messages()[0]).toContain(
      'Approved-by: user:default/platform-1',
    );
  });

  it('makes no server if the password has become one that the formula garbles', async () => {
    const context = await create(world.connect());
    const before = await world.cloud.snapshot();
    const clusterCredentials = {
      ...world.config.clusterCredentials,
      password: 'a#b',
    };
    await expect(
      run(world.connect({ clusterCredentials }), context),
    ).rejects.toThrow(/without quotes/);
    expect(await world.cloud.snapshot()).toEqual(before);
  });

  it('keeps the encrypted block until the password changes', async () => {
    const connection = world.connect();
    await run(connection, await create(connection, await sixServers()));
    const before = world.init();
    const subnet = await addRoutedSubnet(world);
    const patch = { _param: { [keys.subnet]: subnet } };
    await run(connection, await later(connection, { patch }));
    const changed = world.init();
    expect(changed).toBe(before.replace(world.cloud.ids.subnet, subnet));

    const rotated = world.connect({
      clusterCredentials: {
        ...world.config.clusterCredentials,
        password: 'new',
      },
    });
    const rotation = await later(rotated, { patch });
    expect(rotation.plan.changes).toMatchObject([
      { description: expect.stringContaining(keys.password) },
    ]);
    await run(rotated, rotation);
    expect(world.init()).not.toBe(changed);
    expect(
      errorsOf((await later(rotated, { patch: { deployed: true } })).plan),
    ).toEqual(['field-immutable']);
  });

  it('discovers a cluster, adopts it, sees its drift, and deletes only its keys', async () => {
    const connection = world.connect();
    const { machines } = await sixServers();
    const enable = (subnet: string) =>
      world.repository.commit({
        [initPathOf('sample')]: withParams(
          `a: 1\n    ${keys.enabled}: yes\n    ${keys.subnet}: ${subnet}`,
        ),
      });
    enable(machines.subnet);
    const [found] = await listClusters(connection);
    expect(found).toMatchObject({
      mark: undefined,
      spec: { machines },
      status: { health: 'unknown' },
    });
    expect(mirantisProvider.footprint(found.spec).machines).toHaveLength(6);

    const adoption = await later(connection, { operation: 'adopt' });
    await run(connection, adoption);
    world.records.clusters.set('sample', {
      ...adoption.cluster,
      spec: found.spec,
    });
    enable('elsewhere');
    const [observation] = await listClusters(connection);
    expect(observation).toMatchObject({
      externalId: found.externalId,
      mark: adoption.clusterId,
    });
    expect(
      connection.compare({ expected: found.spec, observation }),
    ).toMatchObject([{ after: 'elsewhere' }]);

    const before = await world.cloud.snapshot();
    await run(connection, await later(connection, { operation: 'delete' }));
    expect(world.init()).toBe(withParams('a: 1'));
    expect(await world.cloud.snapshot()).toEqual(before);
  });
});
