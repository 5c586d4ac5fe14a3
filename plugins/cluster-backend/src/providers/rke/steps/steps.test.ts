import { X509Certificate } from 'node:crypto';
import { parse } from 'yaml';
import { readNodes } from '../../shared/workload';
import {
  allRoles,
  driverOf,
  startSite,
  type TestSite,
} from '../__testUtils__/startSite';
import { secretNames } from '../stored';

jest.setTimeout(120_000);

let site: TestSite;
let driver: ReturnType<typeof driverOf>;

const create = (name: string, machines: object, more?: object) => ({
  operation: 'create',
  name,
  spec: site.specOf(machines, more),
});
const pools = (workers: number) => ({
  pools: [site.pool('main', allRoles), site.pool('work', ['worker'], workers)],
});
const serversOf = async (prefix: string) =>
  (await site.cloud.servers.list()).filter(it => it.name.startsWith(prefix));
const lastFile = () => parse(site.rke.runs.at(-1)!.files['cluster.yml']!);

beforeAll(async () => {
  site = await startSite();
  driver = driverOf(site.config);
});
afterEach(() => site.rke.setFaults({}));
afterAll(() => site.stop());

it('builds 1.25 with the built-in provider, on floating addresses, with nodes named as their instances', async () => {
  const { plan } = await driver.carryOut(
    create(
      'old',
      { ...pools(0), floatingNetwork: site.cloud.ids.externalNetwork },
      { kubernetes_version: 'v1.25.16-rancher2-3' },
    ),
  );
  const [server] = await serversOf('old-');

  expect(plan.findings).toMatchObject([{ code: 'rke-end-of-life' }]);
  expect(JSON.stringify(plan)).not.toContain('stand#in');
  expect(lastFile()).toMatchObject({
    nodes: [
      {
        hostname_override: 'old-main-1',
        address: server.floatingAddresses[0],
        internal_address: server.fixedAddresses[0],
      },
    ],
    cloud_provider: {
      name: 'openstack',
      openstackCloudProvider: {
        global: { password: expect.stringMatching(/^"stand#in/) },
        load_balancer: { 'subnet-id': site.cloud.ids.subnet },
      },
    },
  });
});

it('fails on a host that was skipped, keeps the state, and finishes with it', async () => {
  site.rke.setFaults({ unreachable: ['half-work-1'] });
  const context = await driver.begin(create('half', pools(1)));
  await expect(driver.finish(context)).rejects.toThrow(
    /Provisioning incomplete.*port 22/,
  );
  const state = await context.secrets.get(secretNames.state);
  expect(await driver.statusOf('half')).toMatchObject({
    phase: 'failed',
    health: 'degraded',
  });

  site.rke.setFaults({});
  await driver.finish(context);
  expect(site.rke.runs.at(-1)!.files['cluster.rkestate']).toBe(state);
  expect(await driver.statusOf('half')).toMatchObject({ health: 'healthy' });

  await context.secrets.remove(secretNames.state);
  const runs = site.rke.runs.length;
  await expect(driver.finish(context)).rejects.toThrow(/state file is gone/);
  expect(site.rke.runs).toHaveLength(runs);
  expect(
    await driver.errorsOf({ operation: 'update', name: 'half', patch: {} }),
  ).toMatchObject([{ code: 'state-lost' }]);
});

it('waits for new servers to answer', async () => {
  const ssh = { ...site.config.ssh, waitSeconds: 5 };
  const patient = driverOf({ ...site.config, ssh });
  site.rke.setFaults({ unreachable: ['slow-main-1'] });
  const context = await patient.begin(create('slow', pools(0)));
  await patient.finish({
    ...context,
    log: async line => {
      if (line.includes('do not answer yet')) site.rke.setFaults({});
    },
  });
  expect(await patient.statusOf('slow')).toMatchObject({ health: 'healthy' });
});

it('keeps the state of a run that is cancelled midway, and deletes what is left', async () => {
  const context = await driver.begin(create('cut', pools(0)));
  const log = async (line: string) => {
    if (line.includes('Building Kubernetes')) throw new Error('cancelled');
  };
  await expect(driver.finish({ ...context, log })).rejects.toThrow('cancelled');
  expect(await context.secrets.get(secretNames.state)).toContain('kube-ca');

  site.rke.setFaults({ unreachable: ['cut-main-1'] });
  await driver.carryOut({ operation: 'delete', name: 'cut' });
  expect(await serversOf('cut-')).toEqual([]);
  expect(await driver.statusOf('cut')).toBeUndefined();
});

it('removes a server only once RKE has dropped its node, and allows no way back from a half-done upgrade', async () => {
  await driver.carryOut(
    create('grow', pools(1), { kubernetes_version: 'v1.29.9-rancher1-1' }),
  );
  const update = (patch: object) => ({
    operation: 'update',
    name: 'grow',
    patch,
  });
  const shrink = { machines: { pools: [{ name: 'work', count: 0 }] } };
  const context = await driver.begin(
    update({ ...shrink, kubernetes_version: '1.30' }),
  );
  site.rke.setFaults({ failWith: 'The stand-in was told to fail' });
  await expect(driver.finish(context)).rejects.toThrow(
    'rke up failed: The stand-in was told to fail',
  );
  await expect(
    driver.connection.steps['cluster:rke:trim'](context),
  ).rejects.toThrow('still nodes: grow-work-1');
  expect(await driver.errorsOf(update(shrink))).toMatchObject([
    { code: 'version-downgrade' },
  ]);

  site.rke.setFaults({});
  await driver.finish(context);
  expect(await serversOf('grow-')).toMatchObject([{ name: 'grow-main-1' }]);
  expect(await driver.statusOf('grow')).toMatchObject({ version: '1.30.5' });
});

it('gives a short-lived kubeconfig, and on delete cleans an existing server and leaves it', async () => {
  const { clusterId } = await driver.carryOut(
    create(
      'lent',
      { servers: [{ name: 'spare-1', roles: allRoles }] },
      { ignore_docker_version: true },
    ),
  );
  const ask = (role: 'admin' | 'viewer') =>
    driver.connection.kubeconfig!(
      { name: 'lent', externalId: clusterId },
      { role, expirationSeconds: 600 },
      'user:default/developer',
    );
  const { kubeconfig, expiresAt } = await ask('admin');
  const certificate = new X509Certificate(
    Buffer.from(
      parse(kubeconfig).users[0].user['client-certificate-data'],
      'base64',
    ),
  );
  const read = () => readNodes(kubeconfig, { allowedServers: 'any' });
  expect(new Date(certificate.validTo).toISOString()).toBe(expiresAt);
  expect(Date.parse(expiresAt)).toBeLessThanOrEqual(Date.now() + 600_000);
  expect(await read()).toMatchObject({ nodes: [{ name: 'spare-1' }] });
  await expect(ask('viewer')).rejects.toThrow(/no viewer/);

  const deletion = await driver.begin({ operation: 'delete', name: 'lent' });
  site.rke.setFaults({ unreachable: ['spare-1'] });
  await expect(driver.finish(deletion)).rejects.toThrow('rke remove failed');
  site.rke.setFaults({});
  await driver.finish(deletion);
  expect(site.rke.runs.at(-1)!.args).toContain('--ignore-docker-version');
  expect(await read()).toHaveProperty('fault');
  expect((await serversOf('spare-1')).map(it => it.name)).toContain('spare-1');
  expect(await deletion.secrets.get(secretNames.state)).toBeUndefined();
});
