import { eventually } from '../../harness/eventually';
import { whenClosed } from '../../harness/requests';
import { runbookShootSpec } from '../../harness/runbook';
import { order, site } from './site';

function expectStatus(name: string, status: object) {
  return eventually(async () =>
    expect(
      await site.at[1].developer.cluster.getCluster({ target: 'garden', name }),
    ).toMatchObject({ status }),
  );
}

it('waits out a target that goes down mid-run and comes back refusing its token, with no restart', async () => {
  const { garden, network } = site;
  const { developer } = site.at[0];
  await garden.shoots.create('steady', runbookShootSpec());
  await expectStatus('steady', { phase: 'ready', health: 'healthy' });
  const { id, plan } = await developer.cluster.createRequest(order('patient'));
  const expectWaiting = (cause: RegExp) =>
    eventually(async () => {
      const request = await developer.cluster.getRequest(id);
      expect(request).toMatchObject({
        state: 'running',
        message: expect.stringMatching(cause),
        votes: [{ decision: 'approve' }, { decision: 'approve' }],
      });
      expect(request.timeline.map(({ event }) => event)).toContain(
        'request.paused',
      );
    }, 120_000);
  const writing = network.holdNext('write', 'patient');
  await site.at[0]['platform-1'].cluster.approve(id, { digest: plan.digest });
  await site.at[1]['platform-2'].cluster.approve(id, { digest: plan.digest });
  await writing;

  await network.stop();
  try {
    await site.revokeTokens();
    await garden.shoots.create('meanwhile', runbookShootSpec());
    await expectWaiting(/Cannot reach/);
    await expectStatus('steady', {
      phase: 'unknown',
      health: 'unknown',
      lastSeen: { at: expect.any(String), phase: 'ready', health: 'healthy' },
    });
    await expect(developer.cluster.plan(order('blind'))).rejects.toMatchObject({
      statusCode: 503,
    });
  } finally {
    await network.start();
  }

  try {
    await expectWaiting(/refused the credentials/);
    expect(await garden.shoots.named('patient')).toEqual([]);
  } finally {
    await site.replaceTokens();
  }

  const { state, timeline } = await whenClosed(developer, id);
  expect(state).toBe('succeeded');
  const events = timeline.map(({ event }) => event);
  expect(events).toContain('request.resumed');
  expect(events).not.toContain('request.failed');
  expect(garden.shootsMade().filter(name => name === 'patient')).toHaveLength(
    1,
  );
  await expectStatus('steady', { phase: 'ready', health: 'healthy' });
  await expectStatus('meanwhile', { phase: 'ready' });
});
