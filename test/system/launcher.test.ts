import { startGarden } from '@slipway/sandbox';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { parse } from 'yaml';
import { Cleanups } from './harness/Cleanups';
import { eventually } from './harness/eventually';
import { makeTemporaryFolder, repository } from './harness/folders';
import { freePort, Program } from './harness/Program';
import { assertReady, type Session, signIn } from './harness/session';

const apiVersion = 'openstack.provider.extensions.gardener.cloud/v1alpha1';
const smallShoot = {
  cloudProfile: { name: 'openstack' },
  credentialsBindingName: 'my-openstack-secret',
  region: 'prod1',
  networking: { type: 'cilium', nodes: '10.250.0.0/16' },
  provider: {
    type: 'openstack',
    infrastructureConfig: {
      apiVersion,
      kind: 'InfrastructureConfig',
      floatingPoolName: 'ext01',
      networks: { workers: '10.250.0.0/16' },
    },
    controlPlaneConfig: {
      apiVersion,
      kind: 'ControlPlaneConfig',
      loadBalancerProvider: 'amphora',
    },
    workers: [
      {
        name: 'main',
        minimum: 1,
        maximum: 3,
        machine: { type: 'SCS-2V-4' },
        zones: ['az1'],
      },
    ],
  },
};

const cleanups = new Cleanups();
let folder: string;
let port: number;

beforeEach(async () => {
  folder = makeTemporaryFolder('launcher');
  port = await freePort();
});

afterEach(async () => {
  await cleanups.run();
  rmSync(folder, { recursive: true, force: true });
});

/** As npm runs it for someone who is in a folder outside the repository. */
function start(...args: string[]) {
  return cleanups.add(
    new Program(process.execPath, ['scripts/run.mjs', 'start', ...args], {
      cwd: repository,
      env: { INIT_CWD: folder, PORT: `${port}`, SLIPWAY_DATA: 'data' },
    }),
  );
}

function sandboxPort() {
  const file = join(folder, 'data/sandbox-gardener.kubeconfig');
  const { server } = parse(readFileSync(file, 'utf8')).clusters[0].cluster;
  return Number(new URL(server).port);
}

async function isFree(candidate: number) {
  const server = createServer().listen(candidate, '127.0.0.1');
  return once(server, 'listening').then(
    () => Boolean(server.close()),
    () => false,
  );
}

/** The demo's policy, prices and budgets hold for the sandbox, and not for the target `mine`. */
async function expectDemoRules(cluster: Session['cluster']) {
  const sandbox = 'sandbox-gardener-next';
  const expiresAt = new Date(Date.now() + 7 * 86_400_000).toISOString();
  const terms = async (target: string, rest: object) => {
    const { findings, reviews, cost, budgets } = await cluster.plan({
      operation: 'create',
      target,
      name: 'trial',
      spec: { spec: smallShoot },
      ...rest,
    });
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    const votes = reviews.map(review => review.votes);
    return { votes, priced: cost.known, budgeted: budgets.length > 0 };
  };
  const production = { environment: 'production', expiresAt };
  const covered = { priced: true, budgeted: true };
  const untouched = { votes: [1], priced: false, budgeted: false };

  expect(await terms(sandbox, { expiresAt })).toEqual({
    ...covered,
    votes: [],
  });
  expect(await terms(sandbox, {})).toEqual({ ...covered, votes: [1] });
  expect(await terms(sandbox, production)).toEqual({ ...covered, votes: [2] });
  expect(await terms('mine', { expiresAt })).toEqual(untouched);
  expect(await terms('mine', production)).toEqual(untouched);
}

it("is usable once ready, with the user's target beside the sandbox's, and stops when told", async () => {
  const garden = cleanups.add(await startGarden({ generation: 'v1.149' }));
  writeFileSync(join(folder, 'kubeconfig.yaml'), garden.kubeconfig());
  writeFileSync(
    join(folder, 'target.yaml'),
    'cluster: { targets: { mine: { provider: gardener, kubeconfig: ./kubeconfig.yaml } } }',
  );
  writeFileSync(
    join(folder, 'approvers.yaml'),
    'cluster: { approvers: [group:default/team-a] }',
  );
  const url = `http://localhost:${port}`;

  const launcher = start('--config', 'target.yaml', '--config=approvers.yaml');
  await launcher.until(() => assertReady(url));

  const { api, cluster } = await signIn(url, 'developer');
  await api(
    '/scaffolder/v2/templates/default/template/cluster-gardener-create/parameter-schema',
  );
  expect(await cluster.getCaller()).toMatchObject({ approver: true });
  const targets = await cluster.listTargets();
  expect(Object.fromEntries(targets.map(t => [t.name, t.sandbox]))).toEqual({
    mine: false,
    'sandbox-gardener': true,
    'sandbox-gardener-next': true,
    'sandbox-rke': true,
    'sandbox-rancher': true,
    'sandbox-mirantis': true,
    'sandbox-puppet': true,
    'sandbox-openshift': true,
  });
  expect(await cluster.getTargetOptions('mine')).toMatchObject({
    project: garden.project,
  });
  await expectDemoRules(cluster);
  expect(await (await fetch(`${url}/clusters`)).text()).toContain(url);
  await eventually(async () =>
    expect(launcher.output).toContain(`Slipway is ready at ${url}`),
  );

  expect(await launcher.stop('SIGINT')).toBe(0);
  expect(launcher.output).not.toContain('did not stop when asked');
  expect([await isFree(port), await isFree(sandboxPort())]).toEqual([
    true,
    true,
  ]);
});

it('leaves no server behind when it is killed', async () => {
  const launcher = start();
  await launcher.until(() => assertReady(`http://127.0.0.1:${port}`));

  await launcher.stop('SIGKILL');

  await eventually(async () => {
    expect(await isFree(port)).toBe(true);
    expect(await isFree(sandboxPort())).toBe(true);
  });
});

it("ends with the key's path when the config has a mistake", async () => {
  writeFileSync(
    join(folder, 'typo.yaml'),
    'cluster: { targets: { mine: { provider: gardner, kubeconfig: x } } }',
  );

  const launcher = start('--config', 'typo.yaml');

  expect(await launcher.ended).toBe(1);
  expect(launcher.output).toContain('cluster.targets.mine.provider');
  expect(await isFree(sandboxPort())).toBe(true);
});

it.each([
  {
    name: 'a config file that does not exist',
    args: ['--config', 'absent.yaml'],
    message: 'absent.yaml does not exist',
  },
  {
    name: 'an unknown option',
    args: ['--confg', 'a.yaml'],
    message: 'Usage: npm start',
  },
])('names $name', async ({ args, message }) => {
  const launcher = start(...args);

  expect(await launcher.ended).toBe(1);
  expect(launcher.output).toContain(message);
});

it('says so when the port is taken', async () => {
  const squatter = createServer().listen(port, '127.0.0.1');
  cleanups.add({ stop: async () => squatter.close() });
  await once(squatter, 'listening');

  const launcher = start();

  expect(await launcher.ended).toBe(1);
  expect(launcher.output).toContain(`Cannot listen on port ${port}`);
});
