import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { Cleanups } from '../harness/Cleanups';
import { readCodeBlocks } from '../harness/codeBlocks';
import { eventually, Hopeless } from '../harness/eventually';
import { makeTemporaryFolder, repository } from '../harness/folders';
import { type RealGarden, startRealGarden } from '../harness/garden';
import { type Portal, startPortal } from '../harness/portal';
import { type Relay, startRelay } from '../harness/relay';
import { runbookShootSpec } from '../harness/runbook';
import { Team } from '../harness/Team';
import { exportAudit, runVerifier } from '../harness/verifier';

const target = 'my-project';
const locations = [
  'packages/backend/demo-org.yaml',
  'docs/examples/own-form.yaml',
  'docs/examples/on-success.yaml',
].map(file => ({
  type: 'file',
  target: join(repository, file),
  rules: [{ allow: ['User', 'Group', 'Component', 'Template'] }],
}));

const blocksUnder = (page: string, heading: string) =>
  readCodeBlocks(page).filter(block => block.heading === heading);
const configUnder = (heading: string) =>
  parse(blocksUnder('docs/extending.md', heading)[0].text);

const cleanups = new Cleanups();
const cwd = makeTemporaryFolder('backup');
let garden: RealGarden;
let network: Relay;
let portal: Portal;
let team: Team;

beforeAll(async () => {
  garden = cleanups.add(await startRealGarden('v1.107'));
  network = cleanups.add(await startRelay(garden));
  const { kubernetesPlugin } = configUnder("Backstage's Kubernetes plugin")
    .cluster.targets[target];
  const kubeconfig = await garden.kubeconfig('admin', network.url);
  portal = cleanups.add(
    await startPortal(
      { [target]: { kubeconfig, kubernetesPlugin } },
      {
        catalog: { locations },
        ...configUnder('A template that runs on success'),
        ...configUnder('MCP clients and scripts'),
      },
    ),
  );
  team = await Team.signIn(portal);
});

afterAll(async () => {
  await cleanups.run();
  rmSync(cwd, { recursive: true });
});

/** Resolves to its log, once it has completed. */
function whenCompleted(taskId: string) {
  return eventually(async () => {
    const path = `/scaffolder/v2/tasks/${taskId}`;
    const { status } = await team.approver.api<{ status: string }>(path);
    const log = JSON.stringify(await team.approver.api(`${path}/events`));
    if (status !== 'completed') {
      throw new (status === 'failed' ? Hopeless : Error)(log);
    }
    return log;
  });
}

it("takes an order from the example's form, and launches the other example once the cluster is up", async () => {
  const values = { name: 'standard', nodes: 5, reason: 'A trial' };
  const task = await eventually(() =>
    team.developer.api<{ id: string }>('/scaffolder/v2/tasks', {
      templateRef: 'template:default/standard-cluster',
      values,
    }),
  );
  await whenCompleted(task.id);
  const { cluster } = team.developer;
  const [{ id }] = (await cluster.listRequests({ name: 'standard' })).items;

  await team.whenSucceeded(await team.approve(await cluster.getRequest(id)));

  const { spec } = await garden.shoots.get('standard');
  expect(spec.provider.workers[0].maximum).toBe(5);
  const launch = await eventually(async () => {
    const { items } = await cluster.listAuditEntries({ requestId: id });
    expect(items[0].event).toBe('follow-up.launched');
    return items[0];
  });
  expect(await whenCompleted(`${launch.details!.taskId}`)).toMatch(
    /group:default\/team-a has clusters\/standard\/\w+\.yaml/,
  );
});

it('files nothing in a dry run of that form', async () => {
  const template = await team.developer.api(
    '/catalog/entities/by-name/template/default/standard-cluster',
  );
  const { output } = await team.developer.api<{ output: object }>(
    '/scaffolder/v2/dry-run',
    {
      template,
      values: { name: 'rehearsal', nodes: 2, reason: 'A trial' },
      directoryContents: [],
    },
  );

  expect(JSON.stringify(output)).toContain('It needs 1 vote');
  expect(
    await team.developer.cluster.listRequests({ name: 'rehearsal' }),
  ).toMatchObject({ totalItems: 0 });
});

it("gives the cluster's entity what Backstage's Kubernetes plugin looks for", async () => {
  await garden.publishAuthority('annotated', garden.tls.cert);
  const cluster = await team.order(target, 'annotated');
  const { apiServer } = (await team.whenShown(cluster, {})).status;

  await eventually(async () =>
    expect(
      await team.developer.api(
        `/catalog/entities/by-name/resource/${target}/annotated`,
      ),
    ).toMatchObject({
      metadata: {
        annotations: {
          'kubernetes.io/api-server': apiServer,
          'kubernetes.io/api-server-certificate-authority': btoa(
            garden.tls.cert,
          ),
          'kubernetes.io/auth-provider': 'oidc',
          'kubernetes.io/oidc-token-provider': 'okta',
        },
      },
    }),
  );
});

it("lists, reads, plans and requests through the actions registry, with its caller's rights", async () => {
  const stranger = await portal.signIn('other-developer');
  const registry = '/cluster/.backstage/actions/v1/actions';
  const invoke = async (name: string, input: object, caller = team.developer) =>
    (
      await caller.api<{ output: any }>(
        `${registry}/cluster:${name}/invoke`,
        input,
      )
    ).output;
  const cluster = await team.order(target, 'assisted');
  const intent = { ...cluster, operation: 'delete' };

  const { actions } = await team.developer.api<{ actions: { id: string }[] }>(
    registry,
  );
  expect(actions.map(({ id }) => id).join()).not.toMatch(/approve|vote/);
  expect(await invoke('list-targets', {})).toMatchObject({
    items: [{ name: target }],
  });
  expect(await invoke('list-clusters', { q: 'assist' })).toMatchObject({
    items: [cluster],
    totalItems: 1,
  });
  expect(await invoke('get-cluster', cluster)).toMatchObject({ cluster });
  await expect(invoke('request-change', intent, stranger)).rejects.toThrow(
    /answered 403/,
  );
  const { digest } = (await invoke('plan-change', intent)).plan;
  const { requestId } = await invoke('request-change', { ...intent, digest });
  expect((await invoke('get-request', { requestId })).request).toMatchObject({
    state: 'pending',
    requester: 'user:default/developer',
  });
});

it('goes on from a backup that was taken mid-run, with a chain that verifies', async () => {
  const { prefix, connection } = portal.database.config as any;
  const database = `${prefix}cluster`;
  const { host, port, user } = connection;
  const env = { ...process.env, PGHOST: host, PGPORT: port, PGUSER: user };
  const [backUp, restore] = blocksUnder(
    'docs/operating.md',
    'Backup and restore',
  ).map(({ text }) => () => {
    const script = text.replace('backstage_plugin_cluster', database);
    return promisify(execFile)('sh', ['-ec', script], { cwd, env });
  });
  const cluster = { target, name: 'restored' };
  const stateOf = async (id: string) =>
    (await portal.database.query(db => db('requests').where({ id }).first()))
      .state;

  const writing = network.holdNext('write', cluster.name);
  const { id } = await team.approve(
    await team.file(cluster, {
      operation: 'create',
      spec: { spec: runbookShootSpec() },
    }),
  );
  const write = await writing;
  await backUp();
  write.letGo();
  await team.whenSucceeded({ id });
  await portal.replicas[0].stop();
  await restore();
  expect(await stateOf(id)).toBe('running');
  await portal.replicas[0].start();

  await team.whenSucceeded({ id });
  await team.whenShown(cluster, { managed: true, drifted: false });
  expect(garden.shootsMade().filter(name => name === 'restored')).toHaveLength(
    1,
  );
  expect(await team.approver.cluster.verifyAudit()).toMatchObject({ ok: true });
  expect(await runVerifier(await exportAudit(team.approver))).toMatchObject({
    exitCode: 0,
  });

  const { stdout } = await promisify(execFile)('npm', [
    ...['--prefix', repository, 'run', '--silent', 'recover-secrets', '--'],
    `${target}/restored`,
    `--database=postgresql://${user}@${host}:${port}/${database}`,
    `--key=${join(portal.folder, 'encryption.key')}`,
    `--out=${join(cwd, 'secrets')}`,
  ]);
  expect(stdout).toContain('holds no secrets of my-project/restored');
});
