import type { Plan } from '@slipway/plugin-cluster-common';
import { mirantisDeclaration } from '@slipway/plugin-cluster-common/internal';
import { startWorkloads, type Workloads } from '@slipway/sandbox';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
import { pushSecret } from './ledger';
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
    expect(plan.unmodelled).toHaveLength(6);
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
    expect(await listClusters(connection)).toMatchObject([
      { status: { awaitsKubeconfig: true } },
    ]);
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
    const rotation = await later(rotated, { patch: { _param: {} } });
    expect(rotation.plan.changes).toMatchObject([
      { description: expect.stringContaining(keys.password) },
    ]);
    await run(rotated, rotation);
    expect(world.init()).not.toBe(changed);
    expect(
      errorsOf((await later(rotated, { patch: { deployed: true } })).plan),
    ).toEqual(['field-immutable']);
  });

  const edit = (from: string, to: string) =>
    world.repository.commit({
      [initPathOf('sample')]: world.init().replace(from, to),
    });
  const forReview = () =>
    world.connect({ git: { ...world.config.git, push: 'review' } });

  it('corrects the network id of an adopted cluster, and leaves a reference that it does not name', async () => {
    const connection = world.connect();
    const { network, subnet } = world.cloud.ids;
    const reference = `${keys.floatingNetwork}: \${_param:public_net}`;
    world.repository.commit({
      [initPathOf('sample')]: withParams(
        `${keys.enabled}: True\n    ${keys.subnet}: ${network}\n    ${reference}`,
      ),
    });
    const [{ spec }] = await listClusters(connection);
    const adoption = await later(connection, { operation: 'adopt' });
    await run(connection, adoption);
    world.records.clusters.set('sample', { ...adoption.cluster, spec });

    const update = await later(connection, {
      patch: { _param: { [keys.subnet]: subnet } },
    });
    expect(errorsOf(update.plan)).toEqual([]);
    await run(connection, update);
    expect(world.init()).toContain(`${keys.subnet}: '${subnet}'`);
    expect(world.init()).toContain(reference);
  });

  it('writes nothing that its plan did not show, and turns the provider on again only with the caution', async () => {
    const connection = world.connect();
    await run(connection, await create(connection));
    const original = world.init();
    const patch = { _param: { [keys.subnet]: await addRoutedSubnet(world) } };
    const update = await later(connection, { patch });

    for (const [from, to, cause] of [
      [world.cloud.ids.subnet, 'theirs', `changed ${keys.subnet}`],
      [world.cloud.project.id, 'theirs', `changed ${keys.tenant}`],
      [`${keys.enabled}: True`, `${keys.enabled}: False`, 'provider off'],
    ]) {
      const theirs = original.replace(from, to);
      world.repository.commit({ [initPathOf('sample')]: theirs });
      await expect(run(connection, update)).rejects.toThrow(cause);
      expect(world.init()).toBe(theirs);
    }

    const again = await later(connection, { patch });
    expect(again.plan.changes.at(-1)).toMatchObject({
      disruption: 'destructive',
      description: expect.stringMatching(/on again.*ctl01, ctl02/),
    });
    await run(connection, again);
    expect(world.init()).toContain(`${keys.enabled}: True`);
  });

  it("shows the model's ids while a review is not merged, and stops waiting for it", async () => {
    const connection = forReview();
    const created = await create(connection);
    await run(connection, created);
    world.repository.merge(world.repository.reviews()[0], 'squash');
    const subnet = await addRoutedSubnet(world);
    const patch = { _param: { [keys.subnet]: subnet } };
    const [rejected, next] = [
      await later(connection, { patch }),
      await later(connection, { patch }),
    ];
    await run(connection, rejected);
    const { cluster } = created;
    const previous = cluster.spec;
    const expected = connection.approvedSpec({
      plan: rejected.plan,
      results: {},
      previous,
    });
    const look = async (approved: typeof previous) => {
      cluster.spec = approved;
      return (await listClusters(connection))[0];
    };

    const observation = await look(expected);
    expect(observation.status.phase).toBe('updating');
    expect(connection.compare({ expected, observation })).toMatchObject([
      { before: subnet, after: world.cloud.ids.subnet },
    ]);
    expect((await look(previous)).status.message).not.toContain('review');

    edit(`'${world.cloud.ids.subnet}'`, `'${subnet}' # by hand`);
    await run(connection, next);
    expect(await next.secrets.get(pushSecret)).toBeUndefined();
  });

  it("leaves somebody else's keys alone when its own commit never landed", async () => {
    const connection = forReview();
    const context = await create(connection);
    await run(connection, context);
    world.repository.text(['update-ref', '-d', world.repository.reviews()[0]]);
    const theirs = world
      .init()
      .replace('  _param:\n', `$&    ${keys.enabled}: True\n`);
    world.repository.commit({ [initPathOf('sample')]: theirs });

    await expect(run(connection, context)).rejects.toThrow('somebody else');
    const direct = world.connect();
    const deletion = await later(direct, { operation: 'delete' });
    expect(deletion.plan.changes[0].description).not.toContain('ten keys');
    await run(direct, deletion);
    expect(world.init()).toBe(theirs);
    expect(await listClusters(direct)).toMatchObject([{ mark: undefined }]);
  });

  it('removes the keys of a push whose answer was lost', async () => {
    const connection = world.connect();
    const original = world.init();
    const context = await create(connection);
    await runSteps(connection, stepsOf(context).slice(0, -1), context);
    world.git.setFaults({ losePushAnswers: true });
    await expect(
      runSteps(connection, stepsOf(context).slice(-1), context),
    ).rejects.toThrow('Cannot reach');
    world.git.setFaults({});
    expect(world.init()).not.toBe(original);

    await run(connection, await later(connection, { operation: 'delete' }));
    expect(world.init()).toBe(original);
  });

  it('hides the passwords that a hook quotes, old and new', async () => {
    edit('  _param:\n', `$&    ${keys.password}: 'former''s'\n`);
    writeFileSync(
      join(world.repository.path, 'hooks/pre-receive'),
      '#!/bin/sh\nread old new ref\ngit diff $old $new | grep cloud_password >&2\nexit 1\n',
    );
    const connection = world.connect({
      gpgPublicKeyFile: undefined,
      allowClearTextPassword: true,
      clusterCredentials: {
        ...world.config.clusterCredentials,
        password: "it's ${hunter2}",
      },
    });
    const { message } = await run(connection, await create(connection)).catch(
      failure => failure,
    );
    expect(message.match(/cloud_password: '.*?'(?!')/g)).toEqual(
      Array(2).fill("cloud_password: '***'"),
    );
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
