import { mockCredentials } from '@backstage/backend-test-utils';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { order, shootSpec, startWorld } from '../__testUtils__/startWorld';

const platform = 'group:default/platform';
const forbidden = { statusCode: 403 };
const conflict = { statusCode: 409 };

describe.each(databases.eachSupportedId())('votes on %s', databaseId => {
  it('are not taken from a service that acts for an approver, nor as an emergency where there is no such group', async () => {
    const world = await startWorld(databaseId);
    const { id, plan, can } = await world
      .as('developer')
      .createRequest(order());
    const token = mockCredentials.user.token('user:default/platform-1', {
      actor: { subject: 'plugin:scaffolder' },
    });
    const response = await fetch(
      `${world.replica.url}/requests/${id}/approve`,
      {
        method: 'POST',
        headers: {
          authorization: `Bearer ${token}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify({ digest: plan.digest }),
      },
    );
    expect([response.status, (await response.json()).error.message]).toEqual([
      403,
      'A service cannot do this on your behalf.',
    ]);

    expect(can.emergency).toBeUndefined();
    await expect(
      world
        .as('platform-1')
        .runAsEmergency(id, { digest: plan.digest, reason: 'Now' }),
    ).rejects.toMatchObject(forbidden);
    await world.reaches(id, 'pending');
  });

  it('can be talked over by those concerned, up to a limit', async () => {
    const world = await startWorld(databaseId);
    const { id } = await world.as('developer').createRequest(order());
    const say = (user: string, comment: string) =>
      world.as(user).comment(id, { comment });
    await say('platform-1', ' Why <b>two</b> nodes? ');
    const { timeline } = await say('teammate', 'For failover.');
    expect(timeline.filter(({ event }) => event === 'comment')).toMatchObject([
      { actor: 'user:default/platform-1', message: 'Why <b>two</b> nodes?' },
      { actor: 'user:default/teammate', message: 'For failover.' },
    ]);
    await eventually(async () =>
      expect(world.titlesSentTo('user:default/developer')).toContain(
        'New comment: create garden/shop',
      ),
    );

    await expect(say('other-developer', 'Me too')).rejects.toMatchObject(
      forbidden,
    );
    await expect(say('developer', '  ')).rejects.toMatchObject({
      statusCode: 400,
    });
    await world.knex('requests').update({ comments: 199 });
    await say('developer', 'The last word');
    await expect(say('developer', 'One more')).rejects.toMatchObject(conflict);
  });

  it('that do not come in time let the request expire, which frees the name', async () => {
    const world = await startWorld(databaseId);
    const { id, plan, createdAt, answerBy } = await world
      .as('developer')
      .createRequest(order());
    expect(
      (Date.parse(answerBy) - Date.parse(createdAt)) / 86_400_000,
    ).toBeCloseTo(7);
    const approved = await world.approved(order({ name: 'till' }));

    await world.knex('requests').update({ answer_by: 0 });
    await world.reaches(id, 'expired');
    await world.reaches(approved, 'running');
    await expect(
      world.as('platform-1').approve(id, { digest: plan.digest }),
    ).rejects.toMatchObject(conflict);
    expect(await world.as('developer').createRequest(order())).toMatchObject({
      state: 'pending',
    });
    await eventually(async () =>
      expect(world.titlesSentTo('user:default/developer')).toContain(
        'Expired: create garden/shop',
      ),
    );
  });

  it('can be done without in an emergency, which stays flagged until a second person has reviewed it', async () => {
    const world = await startWorld(databaseId, {
      cluster: { emergencyGroup: 'on-call' },
    });
    world.memberships['platform-1'].push('on-call');
    const { id, plan } = await world
      .as('platform-1')
      .createRequest(order({ owner: 'team-a' }));
    const run = (user: string, body = {}) =>
      world.as(user).runAsEmergency(id, {
        digest: plan.digest,
        reason: 'The shop is down.',
        ...body,
      });
    await expect(run('platform-2')).rejects.toMatchObject(forbidden);
    await expect(run('platform-1', { reason: ' ' })).rejects.toMatchObject({
      statusCode: 400,
    });
    await expect(run('platform-1', { digest: 'other' })).rejects.toMatchObject(
      conflict,
    );

    await run('platform-1');
    await world.runSteps(id);
    expect(await world.reaches(id, 'succeeded')).toMatchObject({
      approvedBy: 'emergency',
      emergency: { by: 'user:default/platform-1', reason: 'The shop is down.' },
    });
    await eventually(async () =>
      expect(world.titlesSentTo(platform)).toContain(
        'Run as an emergency: create garden/shop',
      ),
    );

    const flagged = async () =>
      (await world.as('platform-2').listRequests({ view: 'flagged' }))
        .totalItems;
    const review = (user: string) =>
      world.as(user).reviewEmergency(id, { comment: 'It was needed.' });
    await expect(review('platform-1')).rejects.toMatchObject(forbidden);
    await expect(review('teammate')).rejects.toMatchObject(forbidden);
    expect(await flagged()).toBe(1);
    expect((await review('platform-2')).emergency.review).toMatchObject({
      by: 'user:default/platform-2',
      comment: 'It was needed.',
    });
    expect(await flagged()).toBe(0);
    await expect(review('platform-2')).rejects.toMatchObject(conflict);
  });

  it('are asked for riskiest first, then dearest, then oldest, page by page', async () => {
    const machines = { 'SCS-2V:4:100': 1, 'SCS-4V:8:100': 2 };
    const world = await startWorld(databaseId, {
      cluster: {
        targets: { garden: { prices: { controlPlane: 0, machines } } },
      },
    });
    for (const request of [
      { name: 'older' },
      { name: 'staging', environment: 'staging' },
      { name: 'newer' },
      { name: 'dear', spec: shootSpec('SCS-4V:8:100') },
      { name: 'production', environment: 'production' },
    ]) {
      await world.as('developer').createRequest(order(request));
    }

    const names = [];
    let cursor;
    do {
      const page = await world
        .as('platform-1')
        .listRequests({ view: 'waiting', limit: 2, cursor });
      names.push(...page.items.map(({ name }) => name));
      cursor = page.pageInfo.nextCursor;
    } while (cursor);
    expect(names).toEqual(['production', 'staging', 'dear', 'older', 'newer']);
  });

  it('are not needed again after a failure, which shows what exists and offers its deletion', async () => {
    const world = await startWorld(databaseId);
    world.garden.setFaults({ failShoots: { shop: 'ERR_INFRA_UNAUTHORIZED' } });
    const id = await world.approved();
    await world.runSteps(id);
    const { made, can } = await world.reaches(id, 'failed');
    expect(made).toEqual([
      { kind: 'Shoot', id: (await world.shoots())[0].metadata.uid },
    ]);
    expect([can.retry.allowed, can.cleanUp.allowed]).toEqual([true, true]);
    expect(
      (await world.as('other-developer').getRequest(id)).can.cleanUp,
    ).toEqual({
      allowed: false,
      reason: 'Only members of group:default/team-a and approvers can do this.',
    });
  });
});
