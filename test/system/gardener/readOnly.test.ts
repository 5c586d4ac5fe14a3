import { Cleanups } from '../harness/Cleanups';
import { eventually } from '../harness/eventually';
import { startRealGarden } from '../harness/garden';
import { startPortal } from '../harness/portal';
import { type Relay, startRelay } from '../harness/relay';
import { runbookShootSpec } from '../harness/runbook';
import type { Session } from '../harness/session';

const cleanups = new Cleanups();
let network: Relay;
let developer: Session;

beforeAll(async () => {
  const garden = cleanups.add(await startRealGarden('v1.107'));
  await garden.shoots.create('existing', runbookShootSpec());
  network = cleanups.add(await startRelay(garden));
  const kubeconfig = await garden.kubeconfig('viewer', network.url);
  const portal = cleanups.add(
    await startPortal({ trial: { kubeconfig, readOnly: true } }),
  );
  developer = await portal.signIn('developer');
});

afterAll(() => cleanups.run());

function createIntent() {
  const spec = { spec: runbookShootSpec() };
  return { operation: 'create' as const, target: 'trial', name: 'new', spec };
}

describe("a read-only target with a viewer's token", () => {
  it('gives the inventory', async () => {
    await eventually(async () =>
      expect((await developer.cluster.listClusters()).items).toMatchObject([
        { name: 'existing', managed: false, status: { phase: 'ready' } },
      ]),
    );
  });

  it('gives a plan, which says that it skipped the dry run', async () => {
    const plan = await developer.cluster.plan(createIntent());

    expect(plan.files[0].content).toContain('SCS-2V:4:100');
    expect(plan.findings).toContainEqual(
      expect.objectContaining({
        severity: expect.not.stringMatching('error'),
        message: expect.stringMatching(/dry.run.*skipped|skipped.*dry.run/i),
      }),
    );
  });

  it('takes no request and sends no write', async () => {
    await expect(
      developer.cluster.createRequest(createIntent()),
    ).rejects.toMatchObject({
      body: { error: { message: expect.stringMatching(/read-only/) } },
    });
    expect((await developer.cluster.listRequests()).items).toEqual([]);
    expect(network.writes).toEqual([]);
  });
});
