import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { poolPatch } from '../__testUtils__/startWorld';
import { startFleet } from './__testUtils__/startFleet';

const quota = 'ERR_INFRA_QUOTA_EXCEEDED';
const ofTeamA = (names: string) =>
  Object.fromEntries([...names].map(name => [`c${name}`, 'team-a']));
const saying = (state: string, text: string) => ({
  state,
  message: expect.stringContaining(text),
});

describe.each(databases.eachSupportedId())('a rollout on %s', databaseId => {
  it('files each member once with two replicas, wave after wave, and tells each owner once', async () => {
    const fleet = await startFleet(databaseId, {
      ...ofTeamA('123'),
      c4: 'team-b',
      c5: 'team-b',
    });
    const { world } = fleet;
    await world.addReplica();
    await world.editShoot('c1', { spec: { purpose: 'production' } });
    await world.editShoot('c5', {
      spec: { kubernetes: { version: '1.31.4' } },
    });
    await world.clusterBecomes({ environment: 'production' }, 'c1');
    await fleet.adoptAll();
    await world.createShoot('found');
    await world.clusterBecomes({ managed: false }, 'found');

    const draft = await fleet.draft({ rollout: { waveSize: 2 } });
    expect(draft).toMatchObject({
      counts: { waiting: 4, unchanged: 1, excluded: 1 },
      disruption: 'rolling',
      environment: 'production',
      waveCount: 3,
      groupCount: 1,
    });
    expect(await fleet.members(draft)).toMatchObject({
      c1: { wave: 2 },
      c2: { wave: 0 },
      c3: { wave: 1 },
      c4: { wave: 1, owner: 'group:default/team-b' },
      found: saying('excluded', 'Adopt it first'),
    });
    const platform = world.as('platform-1');
    expect((await platform.listCampaignGroups(draft.id)).items).toMatchObject([
      { size: 4, changes: [{ before: '1.30.8', after: '1.31.4' }] },
    ]);
    expect((await fleet.draft({ rollout: { waveSize: 2 } })).digest).toBe(
      draft.digest,
    );
    expect((await fleet.draft({ rollout: { waveSize: 3 } })).digest).not.toBe(
      draft.digest,
    );

    const done = await fleet.becomes(await fleet.launch(draft), 'finished');
    expect(done.counts).toEqual({ succeeded: 4, unchanged: 1, excluded: 1 });
    expect(new Set(Object.values(await fleet.versions()))).toEqual(
      new Set(['1.31.4']),
    );
    expect(done.timeline.map(({ event }) => event.split('.')[1])).toEqual([
      'pending',
      'vote',
      'approved',
      'wave',
      'wave',
      'finished',
    ]);
    const turns = (await world.auditEvents('slipway'))
      .concat(await world.auditEvents('user:default/platform-1'))
      .filter(({ campaignId }) => campaignId === draft.id)
      .filter(({ event }) => /request\.(pending|succeeded)/.test(event))
      .sort((one, other) => one.sequence - other.sequence)
      .map(({ event, cluster }) => `${event.slice(8)} ${cluster.slice(7)}`);
    expect(turns).toHaveLength(8);
    expect([...turns.slice(0, 2), ...turns.slice(-2)]).toEqual([
      'pending c2',
      'succeeded c2',
      'pending c1',
      'succeeded c1',
    ]);
    const { c2 } = await fleet.members(done);
    expect(await platform.getRequest(c2.requestId!)).toMatchObject({
      campaignId: draft.id,
      approvedBy: 'campaign',
      votes: done.votes,
    });
    await eventually(() =>
      expect(world.titlesSentTo('group:default/team-a')).toEqual([
        'Rolling out: campaign to adopt 3 clusters of group:default/team-a',
        'Finished: campaign to adopt 3 clusters of group:default/team-a',
        'Rolling out: campaign to upgrade 3 clusters of group:default/team-a',
        'Finished: campaign to upgrade 3 clusters of group:default/team-a',
      ]),
    );

    const again = await platform.repeatCampaign(draft.id);
    expect(await fleet.becomes(again, 'draft')).toMatchObject({
      counts: { unchanged: 5 },
      votes: [],
      can: { submit: { reason: 'It would change no cluster.' } },
    });
  });

  it('skips what is busy or has changed, and stops at a failed canary and at its limit', async () => {
    const fleet = await startFleet(databaseId, ofTeamA('1234567'));
    const { world } = fleet;
    const platform = world.as('platform-1');
    await fleet.adoptAll();
    const draft = await fleet.draft({
      change: { kind: 'patch', patch: poolPatch({ maximum: 5 }) },
      rollout: { waveSize: 1, failureLimit: 2 },
    });
    await world.as('developer').createRequest({
      operation: 'update',
      target: 'garden',
      name: 'c1',
      environment: 'staging',
    });
    await world.editShoot('c2', poolPatch({ maximum: 3 }));
    await world.clusterBecomes(
      { drifted: true, status: { phase: 'ready' } },
      'c2',
    );
    world.garden.setFaults({ failShoots: { c3: quota, c5: quota, c6: quota } });

    await fleet.becomes(await fleet.launch(draft), saying('stopped', 'canary'));
    expect(await fleet.members(draft)).toMatchObject({
      c1: saying('skipped', 'busy with another request'),
      c2: saying('skipped', 'has changed since it was planned'),
      c3: { ...saying('failed', 'Quota exceeded'), wave: 0 },
      c4: { state: 'waiting' },
    });

    await platform.resumeCampaign(draft.id);
    const stopped = await fleet.becomes(draft, saying('stopped', 'limit of 2'));
    expect(stopped.counts).toEqual({
      skipped: 2,
      failed: 3,
      succeeded: 1,
      waiting: 1,
    });
    const cancelled = await platform.cancelCampaign(draft.id);
    expect(cancelled.counts.cancelled).toBe(1);
    expect(await platform.listRequests({ name: 'c7' })).toMatchObject({
      items: [{ operation: 'adopt' }],
    });
  });

  it('waits for its target, and begins nothing while it is paused or once it is cancelled', async () => {
    const fleet = await startFleet(databaseId, ofTeamA('12345'), {
      cluster: { maxRuns: 1 },
    });
    const { world } = fleet;
    await fleet.adoptAll();
    const draft = await fleet.draft();
    const { id } = draft;

    world.garden.setFaults({ down: true });
    await fleet.becomes(
      await fleet.launch(draft),
      saying('running', 'until garden can be used'),
    );
    let release = fleet.holdTasks();
    await world.restart();
    world.garden.setFaults({});
    await fleet.becomes(draft, { counts: { running: 1 } });
    await world.as('platform-1').pauseCampaign(id);
    release();
    const paused = await fleet.becomes(draft, { counts: { succeeded: 1 } });
    // Its driver has gone to rest.
    const lease = { name: `campaign ${id}`, expires_at: 0 };
    await eventually(async () =>
      expect(await world.knex('leases').where(lease)).toHaveLength(1),
    );
    expect(await fleet.becomes(draft, 'paused')).toEqual(paused);
    expect(paused.counts).toEqual({ succeeded: 1, waiting: 4 });

    // One has the slot, one is in line, and the rest of the wave is not yet filed.
    release = fleet.holdTasks();
    await world.as('platform-1').resumeCampaign(id);
    await fleet.becomes(draft, { counts: { running: 2, waiting: 2 } });
    await world.as('platform-1').cancelCampaign(id);
    release();
    await fleet.becomes(draft, { counts: { succeeded: 2, cancelled: 3 } });
    expect(await fleet.versions()).toEqual({
      c1: '1.31.4',
      c2: '1.31.4',
      c3: '1.30.8',
      c4: '1.30.8',
      c5: '1.30.8',
    });
  });

  it('fails a canary that ails during its soak', async () => {
    const fleet = await startFleet(databaseId, ofTeamA('12'));
    const { world } = fleet;
    await fleet.adoptAll();
    const draft = await fleet.draft({ rollout: { soakSeconds: 3600 } });
    await fleet.launch(draft);
    await eventually(async () =>
      expect(
        await world.knex('campaign_members').whereNotNull('well_since'),
      ).toMatchObject([{ name: 'c1', state: 'soaking' }]),
    );

    world.garden.setFaults({ stallShoots: ['c1'] });
    await world.editShoot('c1', poolPatch({ maximum: 3 }));
    await fleet.becomes(draft, 'stopped');
    expect(await fleet.members(draft)).toMatchObject({
      c1: saying('failed', 'turned degraded'),
      c2: { state: 'waiting' },
    });
  });
});
