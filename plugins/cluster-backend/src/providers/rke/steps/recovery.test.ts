import { parse } from 'yaml';
import { clientOf } from '../../../connectors/openstack/__testUtils__/clients';
import {
  allRoles,
  driverOf,
  startSite,
  type TestSite,
} from '../__testUtils__/startSite';
import { readLastRun, secretNames } from '../stored';

jest.setTimeout(120_000);

let site: TestSite;
let driver: ReturnType<typeof driverOf>;

const create = (name: string, machines: object) => ({
  operation: 'create',
  name,
  spec: site.specOf(machines),
});
const update = (name: string, machines?: object) => ({
  operation: 'update',
  name,
  patch: machines ? { machines } : {},
});
const pools = (workers: number) => ({
  pools: [site.pool('main', allRoles), site.pool('work', ['worker'], workers)],
});
const existing = (name: string, roles = ['worker']) => ({
  servers: [{ name, roles }],
});
const serverNames = async () =>
  (await site.cloud.servers.list()).map(({ name }) => name);

async function failInRke(intent: object) {
  const context = await driver.begin(intent);
  site.rke.setFaults({ failWith: 'The stand-in was told to fail' });
  await expect(driver.finish(context)).rejects.toThrow('told to fail');
  site.rke.setFaults({});
  return context;
}

async function lose(name: string) {
  const servers = await site.cloud.servers.list();
  await clientOf(site.config.openstack).nova.deleteServer(
    servers.find(each => each.name === name)!.id,
  );
}

beforeAll(async () => {
  site = await startSite();
});
beforeEach(() => {
  site.rke.setFaults({});
  driver = driverOf(site.config);
});
afterAll(() => site.stop());

it('lists what a failed scale left, and returns to the approved spec', async () => {
  await driver.carryOut(create('back', pools(0)));
  await failInRke(update('back', { pools: [{ name: 'work', count: 1 }] }));

  const plan = await driver.plan(update('back'));
  expect(plan.changes).toMatchObject([
    { before: ['back-work-1'], disruption: 'destructive' },
    { description: expect.stringContaining('last run did not finish') },
  ]);
  expect(plan.intent.patch).not.toEqual({});
  expect(await driver.plan(plan.intent)).toEqual(plan);

  await driver.carryOut(plan.intent);
  expect(await serverNames()).not.toContain('back-work-1');
  expect((await driver.plan(update('back'))).changes).toEqual([]);
});

it('lists a lost server and makes it again, unless it was the last etcd member', async () => {
  await driver.carryOut(create('lost', pools(1)));
  await lose('lost-work-1');
  const repair = await driver.carryOut(update('lost'));
  expect(repair.plan.changes).toMatchObject([{ after: ['lost-work-1'] }]);
  expect(await driver.statusOf('lost')).toMatchObject({ health: 'healthy' });

  await lose('lost-main-1');
  expect(await driver.errorsOf(update('lost'))).toMatchObject([
    { code: 'etcd-replaced' },
  ]);
  await expect(driver.finish(repair)).rejects.toThrow('none of the etcd');
  expect(await serverNames()).not.toContain('lost-main-1');
});

it('does not count an etcd member that never joined', async () => {
  site.rke.setFaults({ unreachable: ['part-more-1'] });
  const context = await driver.begin(
    create('part', {
      pools: [site.pool('main', allRoles), site.pool('more', allRoles)],
    }),
  );
  await expect(driver.finish(context)).rejects.toThrow('incomplete');
  const without = (name: string) =>
    driver.errorsOf(update('part', { pools: [{ name, count: 0 }] }));
  expect(await without('main')).toMatchObject([{ code: 'etcd-replaced' }]);
  expect(await without('more')).toEqual([]);
});

it('leaves a newly named server to a person, holds it after a failed change, and cleans it on delete', async () => {
  await driver.carryOut(create('host', pools(0)));
  const { plan } = await failInRke(update('host', existing('spare-1')));
  const rival = create('rival', existing('spare-1', allRoles));
  expect(plan.unmodelled).toEqual(['machines.servers[0]']);
  expect(await driver.plan(rival)).toMatchObject({
    unmodelled: ['machines.servers[0]'],
    findings: [{ code: 'server-taken' }, { code: 'rke-end-of-life' }],
  });
  expect((await driver.plan(update('host'))).changes[0]).toMatchObject({
    path: 'machines.servers',
    before: ['spare-1'],
  });

  await driver.carryOut({ operation: 'delete', name: 'host' });
  expect(
    parse(site.rke.runs.at(-1)!.files['cluster.yml']!).nodes,
  ).toMatchObject([
    { hostname_override: 'host-main-1' },
    { hostname_override: 'spare-1' },
  ]);
  expect(await serverNames()).toContain('spare-1');
  expect(await driver.errorsOf(rival)).toEqual([]);
});

it('runs on no server that another cluster has taken since the plan', async () => {
  await driver.carryOut(create('late', pools(0)));
  const context = await driver.begin(update('late', existing('spare-2')));
  await driver.begin(create('early', existing('spare-2', allRoles)));
  const last = site.rke.runs.at(-1);
  await expect(driver.finish(context)).rejects.toThrow(
    'spare-2 belongs to the cluster early',
  );
  expect(site.rke.runs.at(-1)).toBe(last);
});

it('stops a delete that cannot clean an existing server, however early the build failed', async () => {
  site.rke.setFaults({ unreachable: ['spare-2'] });
  await expect(
    driver.carryOut(create('early', existing('spare-2', allRoles))),
  ).rejects.toThrow('rke up failed');
  await expect(
    driver.carryOut({ operation: 'delete', name: 'early' }),
  ).rejects.toThrow('rke remove failed');
});

it('shows a request that ended between steps as failed', async () => {
  const context = await driver.begin(create('idle', pools(0)));
  await driver.connection.steps['cluster:rke:machines'](context);
  expect(await driver.statusOf('idle')).toMatchObject({ phase: 'creating' });
  Object.assign(context.cluster, { isIdle: true });
  expect(await driver.statusOf('idle')).toMatchObject({ phase: 'failed' });

  await driver.finish(context);
  const deletion = await driver.begin({ operation: 'delete', name: 'idle' });
  await driver.connection.steps['cluster:rke:remove'](deletion);
  expect(await driver.statusOf('idle')).toMatchObject({
    phase: 'failed',
    message: 'The last request ended while the cluster was being removed.',
  });
});

it("keeps a successor's state and outcome from a try that had stalled", async () => {
  const context = await driver.begin(create('slow', pools(0)));
  const { secrets } = context;
  let successor: Promise<string | undefined> | undefined;
  const replace: typeof secrets.replace = async (name, expected, value) => {
    successor ??= driver
      .finish(context)
      .then(() => secrets.get(secretNames.state));
    await successor;
    return secrets.replace(name, expected, value);
  };
  await expect(
    driver.finish({ ...context, secrets: { ...secrets, replace } }),
  ).rejects.toThrow('Another run has stored cluster.rkestate');
  expect(await secrets.get(secretNames.state)).toBe(await successor);
  expect(await readLastRun(secrets)).toMatchObject({ phase: 'ready' });
});
