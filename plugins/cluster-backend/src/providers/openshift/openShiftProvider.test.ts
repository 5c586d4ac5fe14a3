import {
  cleanStartAction,
  openShiftSteps,
} from '@slipway/plugin-cluster-common/internal';
import { gcpWorld } from '@slipway/sandbox';
import { runSteps } from '../shared/__testUtils__/drive';
import type { TestContext } from '../shared/__testUtils__/memoryRecords';
import { listNodes } from '../shared/workload';
import {
  type Driver,
  driverOf,
  scaledTo,
  specOf,
  startSite,
  stepIdsOf,
  type TestSite,
} from './__testUtils__/startSite';
import { apiOf, requireInstallation } from './installer';

jest.setTimeout(60_000);

const { serviceProject, hostProject, zones } = gcpWorld;
const name = 'lab';
const create = (spec: object = specOf()) => ({
  operation: 'create',
  name,
  spec,
});
const scale = (to: number) => ({
  operation: 'update',
  name,
  patch: scaledTo(to),
});
const cleanStart = { operation: 'operate', name, action: cleanStartAction };

let site: TestSite;
let driver: Driver;

async function start() {
  site = await startSite();
  driver = driverOf(site);
}

/** Runs a request until a line of its log matches, and cancels it there. */
async function cancelAt(pattern: RegExp, context: TestContext) {
  const log = async (line: string) => {
    if (pattern.test(line)) throw new Error('cancelled');
  };
  await expect(driver.finish({ ...context, log })).rejects.toThrow('cancelled');
  driver.abandon(context);
}

describe('the plan of a create', () => {
  beforeAll(start);
  afterAll(() => site.stop());

  it('pins the release, the projects, the machine types and the zones', async () => {
    const { intent, size } = await driver.plan(create());
    const platform = {
      gcp: { type: 'n2-standard-4', zones: zones.slice(0, 3) },
    };
    expect(intent.spec).toMatchObject({
      release: (await driver.connect().options()).releases?.[0],
      installConfig: {
        controlPlane: { platform },
        compute: [{ replicas: 2, platform }],
        platform: {
          gcp: { projectID: serviceProject, networkProjectID: hostProject },
        },
      },
    });
    expect(size).toMatchObject({ nodes: { max: 5 }, cpus: { max: 20 } });
  });

  it('shows the network team the rules and ranges that land in its project', async () => {
    const { resources } = await driver.plan(create());
    expect(resources?.[hostProject]).toContainEqual({
      title: 'firewall rule <infra-id>-api',
      detail: 'tcp 6443 from 192.0.2.0/24 to <infra-id>-master',
      isTemporary: false,
    });
    expect(resources?.[serviceProject]).toContainEqual(
      expect.objectContaining({
        title: 'instance <infra-id>-bootstrap',
        isTemporary: true,
      }),
    );
  });

  it('says only that a config is for another platform', async () => {
    const spec = { installConfig: { platform: { aws: { region: 'x' } } } };
    expect(await driver.errorsOf(create(spec))).toMatchObject([
      { code: 'other-platform' },
    ]);
  });

  it.each([{}, { installConfig: 7 }, { installConfig: { platform: [] } }])(
    'refuses the spec %j with findings',
    async spec => {
      expect(await driver.errorsOf(create(spec))).not.toEqual([]);
    },
  );

  it('reports a wrong field, a missing permission and short quota at once, and makes nothing', async () => {
    site.gcp.deny(hostProject, ['compute.firewalls.create']);
    site.gcp.setQuota(serviceProject, 'N2_CPUS', 8);
    const errors = await driver.errorsOf(create(specOf({ sshKey: 'none' })));

    expect(errors.map(({ path, message }) => `${path} ${message}`)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^installConfig\.sshKey /),
        expect.stringMatching(
          `(?=.*compute.firewalls.create)(?=.*${hostProject})`,
        ),
        expect.stringMatching(/(?=.*N2_CPUS)(?=.*\b24\b)(?=.*\b8\b)/),
      ]),
    );
    expect(site.gcp.writes).toEqual([]);
  });
});

describe('a running cluster', () => {
  let installed: TestContext;
  let ofTwoWorkers: object;

  beforeAll(async () => {
    await start();
    installed = await driver.carryOut(create());
    ofTwoWorkers = await driver.resources(name);
  });
  afterAll(() => site.stop());

  async function expectWorkers(count: number) {
    const api = apiOf(await requireInstallation(installed.secrets));
    const nodes = await listNodes(api);
    expect(nodes.filter(node => node.name.includes('worker'))).toHaveLength(
      count,
    );
    expect((await driver.observe(name))?.status).toMatchObject({
      phase: 'ready',
      health: 'healthy',
      size: { nodes: { max: 3 + count } },
    });
  }

  it.each([
    {
      name: 'an upgrade',
      intent: { ...scale(2), patch: { release: '4.99.0' } },
      cause: /does not upgrade/,
    },
    { name: 'a single worker', intent: scale(1), cause: /at least 2/ },
    {
      name: 'a clean start',
      intent: cleanStart,
      cause: /certificates expired/,
    },
    {
      name: 'an unknown action',
      intent: { ...cleanStart, action: 'wake' },
      cause: /no such action/,
    },
  ])('refuses $name', async ({ intent, cause }) => {
    expect(await driver.errorsOf(intent)).toMatchObject([
      { message: expect.stringMatching(cause) },
    ]);
  });

  it('scales up, and down with a drain, to the resources that it had', async () => {
    const up = await driver.carryOut(scale(3));
    expect(up.plan.resources?.[serviceProject]).toMatchObject([
      { title: expect.stringMatching(/worker-2$/) },
    ]);
    await expectWorkers(3);

    const { lines } = await driver.carryOut(scale(2));
    const verbs = lines.map(line => line.split(' ')[0]);
    expect(verbs.filter(verb => verb !== 'Evicting')).toEqual([
      'Signed',
      'Cordoning',
      'Taking',
      'Deleting',
      'Deleting',
    ]);
    await expectWorkers(2);
    expect(await driver.resources(name)).toEqual(ofTwoWorkers);
  });

  it('counts the worker of a cancelled scaling, and removes it in a repair', async () => {
    await cancelAt(/^Approving/, await driver.begin(scale(3)));
    expect((await driver.observe(name))?.status).toMatchObject({
      phase: 'failed',
      size: { nodes: { max: 6 } },
    });

    const { plan } = await driver.carryOut({ operation: 'update', name });
    expect(plan.changes[0]).toMatchObject({ disruption: 'destructive' });
    await expectWorkers(2);
    expect(await driver.resources(name)).toEqual(ofTwoWorkers);
  });

  it('brings a drained worker back into service, and makes a lost one anew', async () => {
    await driver.carryOut(scale(3));
    const ofThreeWorkers = await driver.resources(name);
    await cancelAt(/^Deleting the instance/, await driver.begin(scale(2)));
    const lost = site.gcp.instances().find(it => /worker-0$/.test(it.name))!;
    site.gcp.call(
      'DELETE',
      `/compute/v1/projects/${lost.project}/zones/${lost.zone}/instances/${lost.name}`,
    );

    const { lines } = await driver.carryOut(scale(3));
    expect(lines).toContainEqual(
      expect.stringMatching(/^Uncordoning .*worker-2/),
    );
    await expectWorkers(3);
    expect(await driver.resources(name)).toEqual(ofThreeWorkers);
  });

  it('does not bring back, in a scaling, a rule that the network team took away', async () => {
    const { infraId } = await requireInstallation(installed.secrets);
    const rule = `${infraId}-ingress-health-checks`;
    site.gcp.call(
      'DELETE',
      `/compute/v1/projects/${hostProject}/global/firewalls/${rule}`,
    );
    await driver.carryOut(scale(4));
    expect(JSON.stringify(site.gcp.snapshot())).not.toContain(rule);
  });

  it('lists by project what a delete removes', async () => {
    const { infraId } = await requireInstallation(installed.secrets);
    const { resources } = await driver.plan({ operation: 'delete', name });
    expect(resources?.[hostProject]).toContainEqual(
      expect.objectContaining({ title: `firewall rule ${infraId}-api` }),
    );
    expect(JSON.stringify(resources)).not.toContain('bootstrap');
  });
});

describe('an install that is retried after its certificates have expired', () => {
  beforeAll(start);
  afterAll(() => site.stop());

  it('says so, and offers a clean start that leaves nothing of the first try', async () => {
    const ids = stepIdsOf('create');
    const next = ids.indexOf(openShiftSteps.controlPlane.id);
    const context = await driver.begin(create());
    await runSteps(driver.connect(), ids.slice(0, next), context);
    const first = await requireInstallation(context.secrets);
    const certificatesEndAt = new Date(Date.now() - 1000).toISOString();
    await context.secrets.set(
      'installation',
      JSON.stringify({ ...first, certificatesEndAt }),
    );

    await expect(
      runSteps(driver.connect(), ids.slice(next), context),
    ).rejects.toThrow(/last 24 hours, and expired at .* "Clean start"/);
    driver.abandon(context);
    const failed = (await driver.observe(name))!;
    expect(failed.status).toMatchObject({
      phase: 'failed',
      problems: [{ code: 'certificates-expired' }],
    });
    expect((await driver.connect().outlook(failed)).actions).toMatchObject([
      { id: cleanStartAction, allowed: true },
    ]);
    expect(await driver.errorsOf(scale(3))).toMatchObject([
      { code: 'not-installed' },
    ]);

    const again = await driver.begin(cleanStart);
    await cancelAt(/^Running openshift-install create/, again);
    expect(await driver.errorsOf(cleanStart)).toEqual([]);
    await driver.finish(again);
    const anew = site.gcp.snapshot();
    expect(JSON.stringify(anew)).not.toContain(first.infraId);
    expect((await driver.observe(name))?.status.health).toBe('healthy');

    await driver.finish(again);
    expect(site.gcp.snapshot()).toEqual(anew);
  });
});
