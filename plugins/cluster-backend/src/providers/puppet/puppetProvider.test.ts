import { patchUndoing } from '@slipway/plugin-cluster-common';
import { rotateTokenAction } from '@slipway/plugin-cluster-common/internal';
import { map } from 'lodash';
import { parse, stringify } from 'yaml';
import { puppetProvider } from '.';
import { portalOf } from './__testUtils__/portal';
import { node, server, startWorld, type World } from './__testUtils__/world';

jest.mock('./secrets/certificates', () =>
  jest.requireActual('./__testUtils__/world').keysMadeOnce(),
);
jest.setTimeout(180_000);

const version = 'k8s::version';
const proxyTag = 'k8s::server::resources::kube_proxy_tag';
const firewall = 'k8s::manage_firewall';
const profile = 'site-modules/profile/manifests/slipway_k8s.pp';
const succeeded = { state: 'succeeded' };
const upgrade = { patch: { hiera: { [version]: '1.31.6' } } };
const rotation = { operation: 'operate', action: rotateTokenAction } as const;
const removing = (label: string) => ({
  patch: { hosts: [{ name: node(label).name, $patch: 'delete' }] },
});

let world: World;
let portal: ReturnType<typeof portalOf>;

beforeEach(async () => {
  world = await startWorld();
  portal = portalOf(world);
});
afterEach(() => world.stop());

const pathOf = (label: string) => `data/nodes/${label}.sandbox.test.yaml`;
const textOf = (label: string) =>
  world.repository.read(pathOf(label))?.toString();
const dataOf = (label: string) => parse(textOf(label) ?? '');
const edit = (label: string, changes: object) =>
  world.repository.commit({
    [pathOf(label)]: stringify(
      { ...dataOf(label), ...changes },
      { version: '1.1' },
    ),
  });
const live = () => world.cluster(world.controlPlaneUrls[0]);
const creating = (hosts: object[], hiera: object = {}) =>
  ({
    operation: 'create',
    spec: world.specOf(hosts, { [version]: '1.30.10', ...hiera }),
  }) as const;
const errorsOf = ({
  findings,
}: {
  findings: { severity: string; code: string }[];
}) =>
  map(
    findings.filter(({ severity }) => severity === 'error'),
    'code',
  );
const problems = async () =>
  map((await portal.look())!.status.problems, 'code');
const mergeReview = () =>
  world.repository.merge(world.repository.reviews()[0], 'squash');

describe('creating', () => {
  it('pins the newest version, reports every problem at once, and refuses bad defaults', async () => {
    const spec = world.specOf([server('cp1')]);
    const sound = await portal.plan({ operation: 'create', spec });
    expect(sound.intent.spec).toMatchObject({ hiera: { [version]: '1.31.6' } });
    expect(sound.unmodelled).toEqual([]);
    expect(map(sound.findings, 'code')).toContain('version-end-of-life');

    world.repository.commit({ 'manifests/site.pp': 'node default {}\n' });
    const plan = await portal.plan({
      operation: 'create',
      name: 'Not a name',
      spec: {
        hosts: [server('cp1'), { name: '../../x', role: 'node' }],
        hiera: {
          'k8s::control_plane_url': 'https://api.elsewhere.test:6443',
          'k8s::verson': '1.31.6',
          'k8s::native_url_template': 'https://mirror.test/%{binary}',
        },
      },
    });
    expect(map(plan.findings, 'path')).toEqual(
      expect.arrayContaining(['name', 'hosts[1].name', 'hiera["k8s::verson"]']),
    );
    expect(errorsOf(plan)).toEqual(
      expect.arrayContaining(['server-not-allowed', 'classes-not-included']),
    );
    expect(plan.unmodelled).toEqual(['hiera["k8s::native_url_template"]']);
    expect(plan.files).toEqual([]);

    expect(() =>
      puppetProvider.configSchema.parse({
        ...world.config,
        defaults: { 'k8s::verson': '1' },
      }),
    ).toThrow(/k8s::version/);
  });

  it.each(['direct', 'review'])(
    'gives a host to only one of two that race for it, with %s pushes',
    async push => {
      portal = portalOf(world, push);
      const plans = await Promise.all(
        ['one', 'two'].map((name, index) =>
          portal.plan({
            operation: 'create',
            name,
            spec: world.specOf([server(name), node('w1')], {}, index),
          }),
        ),
      );
      const runs = await Promise.all(
        plans.map(plan => portal.start(plan, undefined, portal.connect())),
      );
      // Both have found the host free before either pushes.
      const atPush = [0, 1].map(() => Promise.withResolvers<void>());
      const first = Promise.withResolvers<unknown>();
      runs.forEach((run, index) => {
        run.context.log = async line => {
          if (!line.startsWith('Pushing')) return;
          atPush[index].resolve();
          await (index === 0 ? atPush[1].promise : first.promise);
        };
      });
      first.resolve(runs[0].advance());

      await expect(runs[1].advance()).rejects.toThrow(
        'w1.sandbox.test belongs to the cluster one',
      );
      expect(runs[1].context.ledger.size).toBe(0);
      if (push === 'review') mergeReview();
      expect(world.repository.reviews()).toEqual([]);
      expect(dataOf('w1')['slipway::managed'].cluster).toBe('one');
      expect(textOf('two')).toBeUndefined();
      expect(
        portal.connection.isBuiltByOthers!((await portal.look('one'))!),
      ).toBe(false);
    },
  );

  it('deletes a cluster whose push was refused, with no commit and no confirmation', async () => {
    const before = world.repository.messages();
    world.repository.protect(['production']);
    const run = await portal.begin(creating([server('cp1')]));
    await expect(run.advance()).rejects.toThrow(/refused the push/);
    run.cancel();
    expect(errorsOf(await portal.plan(upgrade))).toEqual([
      'cluster-unfinished',
    ]);

    const deletion = await portal.begin({ operation: 'delete' });
    expect(await deletion.advance()).toBeUndefined();
    expect(await portal.look()).toBeUndefined();
    expect(world.repository.messages()).toEqual(before);
  });
});

it("needs no review to go back to the target's default", async () => {
  const key = 'k8s::native_url_template';
  const mirror = 'https://mirror.test/%{binary}';
  await portal.carryOut(creating([server('cp1')], { [key]: mirror }));
  const toReview = async (value: string) =>
    (await portal.plan({ patch: { hiera: { [key]: value } } })).unmodelled;

  expect(await toReview(world.config.defaults[key])).toEqual([]);
  expect(await toReview(`${mirror}.bin`)).toEqual([`hiera["${key}"]`]);
});

describe('upgrading', () => {
  it('holds the nodes and kube-proxy until every server runs the version', async () => {
    await portal.carryOut(
      creating([...['cp1', 'cp2', 'cp3'].map(server), node('w1')]),
    );
    const run = await portal.begin({
      patch: { ...upgrade.patch, hosts: [node('w2')] },
    });
    await run.advance();
    expect(dataOf('cp3')).toMatchObject({
      [version]: '1.31.6',
      [proxyTag]: 'v1.30.10',
    });
    expect(map(['w1', 'w2'].map(dataOf), version)).toEqual([
      '1.30.10',
      '1.30.10',
    ]);

    await world.run(server('cp1').name, server('cp2').name);
    expect(await run.advance({ isConfirmed: true })).toEqual({
      state: 'waiting',
      message: 'Waiting for Puppet to bring cp3.sandbox.test to 1.31.6.',
    });

    await world.run();
    expect(await run.advance()).toBeUndefined();
    expect(dataOf('cp3')).not.toHaveProperty([proxyTag]);
    expect(await run.judge()).toMatchObject({
      forPerson: expect.stringContaining('Puppet'),
    });
    await world.run();
    expect(await run.judge()).toEqual(succeeded);
    expect(map(live().nodes(), 'version')).toEqual(Array(5).fill('v1.31.6'));

    // As if the run had died just before the new spec was recorded.
    const upgraded = world.tree();
    Object.assign(run.context.cluster.spec.hiera!, { [version]: '1.30.10' });
    expect(await run.retry()).toBeUndefined();
    expect(world.tree()).toBe(upgraded);
  });

  it('never takes back the version of a cancelled upgrade, and finishes it', async () => {
    await portal.carryOut(creating([server('cp1')]));
    const cancelled = await portal.begin(upgrade);
    await cancelled.advance();
    cancelled.cancel();
    expect(dataOf('cp1')[proxyTag]).toBe('v1.30.10');

    for (const wish of [{ patch: { hosts: [node('w1')] } }, rotation]) {
      expect(errorsOf(await portal.plan(wish))).toEqual(['upgrade-unfinished']);
    }
    await world.run();
    await portal.carryOut(upgrade);
    expect(dataOf('cp1')).not.toHaveProperty([proxyTag]);
  });
});

describe('with two nodes', () => {
  beforeEach(() =>
    portal.carryOut(creating([server('cp1'), node('w1'), node('w2')])),
  );

  it('drains a node, removes it once it has stopped, and asks for a new token until there is one', async () => {
    const run = await portal.begin(removing('w1'));
    expect(map(run.plan.findings, 'code')).toContain('token-exposed');
    expect(await run.advance()).toMatchObject({
      confirmation: 'Puppet has run on w1.sandbox.test since the commit.',
    });
    expect(
      live()
        .pods()
        .filter(pod => pod.node === node('w1').name),
    ).toHaveLength(1);
    expect(dataOf('w1')['k8s::ensure']).toBe('absent');

    await world.run();
    expect(await run.advance()).toBeUndefined();
    expect(await run.judge()).toEqual(succeeded);
    expect(map(live().nodes(), 'name')).not.toContain(node('w1').name);
    expect(textOf('w1')).toBeUndefined();
    expect(await portal.connection.options()).toMatchObject({
      takenHosts: [server('cp1').name, node('w2').name],
    });
    expect(await problems()).toEqual(['token-exposed']);

    const [oldServer, oldNode] = ['cp1', 'w2'].map(dataOf);
    await portal.carryOut(rotation);
    expect(dataOf('w2')['k8s::node::node_token']).not.toBe(
      oldNode['k8s::node::node_token'],
    );
    expect(dataOf('cp1')['profile::slipway_k8s::ca_key']).toBe(
      oldServer['profile::slipway_k8s::ca_key'],
    );
    expect(await problems()).toEqual([]);
    // It joins with the new token.
    await portal.carryOut({ patch: { hosts: [node('w1')] } });
    expect((await portal.look())!.status.conditions).toContainEqual({
      title: 'Serving certificates',
      state: 'ok',
    });
  });

  it("takes only a person's word that a node which was down has run, and fails while the API is", async () => {
    world.setFaults({ sickHosts: [node('w1').name] });
    await world.run();
    const run = await portal.begin(removing('w1'));
    live().setFaults({ down: true });
    await expect(run.advance()).rejects.toMatchObject({
      name: 'ConflictError',
    });
    expect(dataOf('w1')).not.toHaveProperty(['k8s::ensure']);

    live().setFaults({});
    expect(await run.retry()).toHaveProperty('confirmation');
    expect(await run.advance({ isConfirmed: true })).toBeUndefined();
    expect(textOf('w1')).toBeUndefined();
  });

  it('shows an edit as drift or as a problem, and overwrites only what a plan lists', async () => {
    const approved = portal.records.clusters.get('sample')!.spec;
    const drift = async () =>
      portal.connection.compare({
        expected: approved,
        observation: (await portal.look())!,
      });
    const planned = await portal.plan({
      patch: { hiera: { [firewall]: true } },
    });
    const original = dataOf('w1');
    edit('w1', {
      [version]: '1.30.1',
      'k8s::node::node_token': 'puppet.clear',
      'ntp::servers': [],
    });

    expect(await drift()).toMatchObject([
      { path: 'hosts[1].hiera', after: { [version]: '1.30.1' } },
    ]);
    expect(await problems()).toEqual(['data-edited']);
    const outdated = await portal.start(planned);
    await expect(outdated.advance()).rejects.toThrow(/file the request again/);
    outdated.cancel();

    const undo = await portal.carryOut({ patch: patchUndoing(await drift()) });
    expect(undo.plan.changes).toHaveLength(2);
    expect(JSON.stringify([undo.plan, await portal.look()])).not.toContain(
      'puppet.clear',
    );
    expect(dataOf('w1')).toEqual({ ...original, 'ntp::servers': [] });
    expect([await drift(), await problems()]).toEqual([[], []]);

    for (const label of ['cp1', 'w1', 'w2'])
      edit(label, { [version]: '1.31.6' });
    expect(await drift()).toMatchObject([
      { address: ['hiera', version], after: '1.31.6' },
    ]);
  });

  it('removes what a cancelled change left behind, and commits again when that is retried', async () => {
    const cancelled = await portal.begin({
      patch: { hosts: [node('w3'), ...removing('w1').patch.hosts] },
    });
    await cancelled.advance();
    cancelled.cancel();
    await world.run();

    const repair = await portal.begin({});
    expect(map(repair.plan.changes, 'description')).toEqual(
      expect.arrayContaining([
        expect.stringContaining('Drains and removes w3.sandbox.test'),
        expect.stringContaining('Overwrites k8s::ensure in data/nodes/w1'),
      ]),
    );
    await repair.advance();
    await world.run();
    expect(await repair.advance()).toBeUndefined();
    expect([textOf('w3'), dataOf('w1')['k8s::ensure']]).toEqual([
      undefined,
      undefined,
    ]);

    await cancelled.retry();
    expect([dataOf('w3')['k8s::role'], dataOf('w1')['k8s::ensure']]).toEqual([
      'node',
      'absent',
    ]);
  });

  it('keeps a cluster whose delete was reverted, and removes its data only once a person has confirmed', async () => {
    const phase = async () => (await portal.look())!.status.phase;
    const built = ['cp1', 'w1', 'w2'].map(label => [
      pathOf(label),
      textOf(label),
    ]);
    const mistake = await portal.begin({ operation: 'delete' });
    await mistake.advance();
    mistake.cancel();
    expect(await phase()).toBe('deleting');
    world.repository.commit(Object.fromEntries(built));
    expect(await phase()).toBe('ready');

    const run = await portal.begin({ operation: 'delete' });
    await run.advance();
    expect(dataOf('cp1')).toMatchObject({
      'k8s::ensure': 'absent',
      'k8s::server::manage_resources': false,
    });
    expect(map(await world.run(), 'state')).not.toContain('running');
    expect(await run.advance()).toHaveProperty('confirmation');

    expect(await run.advance({ isConfirmed: true })).toBeUndefined();
    expect(['cp1', 'w1', 'w2'].filter(textOf)).toEqual([]);
    expect(world.repository.read(profile)).toBeUndefined();
    expect(await portal.look()).toBeUndefined();
  });
});

it.each(['review', 'gerrit'])(
  'waits for each commit of a request, with %s pushes',
  async push => {
    portal = portalOf(world, push);
    const merging = expect.stringMatching(/^Review and merge the /);
    async function land(waiting: unknown, field: 'message' | 'forPerson') {
      expect(waiting).toEqual({ state: 'waiting', [field]: merging });
      expect(world.repository.reviews()).toHaveLength(1);
      mergeReview();
      await world.run();
    }

    const creation = await portal.begin(
      creating([server('cp1'), node('w1'), node('w2')]),
    );
    await creation.advance();
    await land(await creation.judge(), 'forPerson');
    expect(await creation.judge()).toEqual(succeeded);

    const change = await portal.begin({
      patch: { ...upgrade.patch, ...removing('w2').patch },
    });
    await land(await change.advance(), 'message');
    await land(await change.advance(), 'message');
    await change.advance();
    await land(await change.judge(), 'forPerson');
    expect(await change.judge()).toEqual(succeeded);
    expect(textOf('w2')).toBeUndefined();

    const deletion = await portal.begin({ operation: 'delete' });
    await land(await deletion.advance({ isConfirmed: true }), 'message');
    // The host that has left is free for another cluster, however long this waits.
    expect(await portal.connection.options()).toMatchObject({
      takenHosts: [server('cp1').name, node('w1').name],
    });
    await deletion.advance({ isConfirmed: true });
    await land(await deletion.judge(), 'forPerson');
    expect(await portal.look()).toBeUndefined();
    expect(['cp1', 'w1'].filter(textOf)).toEqual([]);
    expect(world.repository.read(profile)).toBeDefined();
  },
);

it('adopts a cluster that was built by hand, and changes it without touching its CA or token', async () => {
  const shared = `classes: [k8s]
k8s::version: '1.30.10'
k8s::control_plane_url: '${world.controlPlaneUrls[0]}'
`;
  const files = {
    [pathOf('cp1')]: `${shared}# Only for the first run.
k8s::server::generate_ca: true
k8s::role: server
k8s::server::etcd_servers: ['https://cp1.sandbox.test:2379']
k8s::server::tls::api_addn_names: ['127.0.0.1']
k8s::server::resources::bootstrap::secret: 'abcdefgh01234567'
lookup_options:
  k8s::server::resources::bootstrap::secret: { convert_to: Sensitive }
`,
    [pathOf('w1')]: `${shared}k8s::role: node
k8s::node::node_token: 'puppet.abcdefgh01234567'
lookup_options:
  k8s::node::node_token: { convert_to: Sensitive }
`,
  };
  world.repository.commit(files);
  await world.run();
  const built = world.tree();
  const imported = await puppetProvider.read(
    Object.entries(files)
      .map(([path, text]) => `# ${path}\n${text}`)
      .join(''),
  );
  const adoption = {
    operation: 'adopt',
    spec: imported!.items[0].spec,
    stateFile: await live().kubeconfig(),
  } as const;
  const refusalsOf = async (changes: object) =>
    errorsOf(await portal.plan({ ...adoption, ...changes }));
  expect(await refusalsOf({ stateFile: 'a: b', spec: undefined })).toEqual([
    'kubeconfig-unusable',
    'field-missing',
  ]);
  expect(await refusalsOf({ spec: world.specOf([server('cp9')]) })).toEqual([
    'cluster-mismatch',
  ]);
  expect(
    await refusalsOf({
      spec: { ...adoption.spec, hiera: { [version]: '1.29.1' } },
    }),
  ).toContain('version-mismatch');

  const { plan } = await portal.carryOut(adoption);
  expect(world.tree()).toBe(built);
  expect(JSON.stringify(plan)).not.toContain('abcdefgh01234567');
  expect((await portal.look())!.status).toMatchObject({
    health: 'healthy',
    problems: [],
  });
  expect(errorsOf(await portal.plan(rotation))).toEqual(['token-foreign']);
  expect(portal.connection.isBuiltByOthers!((await portal.look())!)).toBe(true);

  await portal.carryOut({ patch: { hosts: [node('w2')] } });
  const run = await portal.begin(upgrade);
  await run.advance();
  expect(map(['cp1', 'w1', 'w2'].map(dataOf), version)).toEqual([
    '1.31.6',
    '1.30.10',
    '1.30.10',
  ]);
  await world.run();
  await run.advance();
  await world.run();
  expect(await run.judge()).toEqual(succeeded);
  expect(textOf('cp1')).toContain(files[pathOf('cp1')].slice(shared.length));
  expect(textOf('cp1')).not.toContain('slipway_k8s');

  const deletion = await portal.begin({ operation: 'delete' });
  await deletion.advance();
  await deletion.advance({ isConfirmed: true });
  expect(map(['cp1', 'w1'].map(dataOf), 'k8s::ensure')).toEqual([
    'absent',
    'absent',
  ]);
  expect(await portal.look()).toBeUndefined();
});
