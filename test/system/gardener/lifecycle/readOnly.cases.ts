import { eventually } from '../../harness/eventually';
import type { Relay } from '../../harness/relay';
import { runbookShootSpec } from '../../harness/runbook';
import type { Session } from '../../harness/session';
import { site } from './site';

let network: Relay;
let developer: Session;

beforeAll(async () => {
  await site.trial.shoots.create('existing', runbookShootSpec());
  network = site.trialNetwork;
  developer = site.team.developer;
});

function createIntent() {
  const spec = { spec: runbookShootSpec() };
  return { operation: 'create' as const, target: 'trial', name: 'new', spec };
}

describe("a read-only target with a viewer's token", () => {
  it('gives the inventory', async () => {
    await eventually(async () =>
      expect(
        (await developer.cluster.listClusters({ target: 'trial' })).items,
      ).toMatchObject([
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
    expect(
      (await developer.cluster.listRequests({ target: 'trial' })).items,
    ).toEqual([]);
    expect(network.writes).toEqual([]);
  });
});
