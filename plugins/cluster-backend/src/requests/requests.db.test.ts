import { findingsOf } from '@slipway/plugin-cluster-common';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { order, shootSpec, startWorld } from '../__testUtils__/startWorld';

describe.each(databases.eachSupportedId())('requests on %s', databaseId => {
  it('plans without storing or changing anything, and files that same plan', async () => {
    const world = await startWorld(databaseId);
    const plan = await world.as('developer').plan(order());
    expect(await world.as('developer').listRequests()).toMatchObject({
      totalItems: 0,
    });

    const request = await world
      .as('developer')
      .createRequest(order({ reason: 'For the shop', digest: plan.digest }));
    expect(request).toMatchObject({
      state: 'pending',
      requester: 'user:default/developer',
      owner: 'group:default/team-a',
      environment: 'development',
      reason: 'For the shop',
      plan: {
        digest: plan.digest,
        reviews: [{ groups: ['group:default/platform'], votes: 1 }],
      },
    });
    expect(await world.shoots()).toEqual([]);
    expect(world.tasks).toEqual([]);
  });

  it('gives another digest for another owner, environment, name or spec', async () => {
    const world = await startWorld(databaseId);
    const intents = [
      {},
      { owner: 'team-a' },
      { environment: 'staging' as const },
      { name: 'till' },
      { spec: shootSpec('SCS-4V:8:100') },
    ];
    const plans = await Promise.all(
      intents.map(change => world.as('platform-1').plan(order(change))),
    );
    expect(new Set(plans.map(plan => plan.digest)).size).toBe(intents.length);
    await expect(
      world.as('developer').createRequest(order({ digest: plans[0].digest })),
    ).rejects.toMatchObject({ statusCode: 409 });
  });

  it('counts a Shoot whose purpose is production as production', async () => {
    const world = await startWorld(databaseId);
    const spec = { spec: { ...shootSpec().spec, purpose: 'production' } };
    expect(
      await world
        .as('developer')
        .plan(order({ spec, environment: 'development' })),
    ).toMatchObject({ environment: 'production' });
  });

  it('refuses what is wrong with a status and findings, and stores no request', async () => {
    const world = await startWorld(databaseId);
    world.memberships.teammate.push('team-b');
    const cases = [
      [
        'developer',
        { spec: shootSpec('SCS-1V:2:100') },
        400,
        'spec.provider.workers[0].machine.type',
      ],
      ['developer', { name: 'Shop_1' }, 400, 'name'],
      ['developer', { target: 'gardn' }, 400, 'target'],
      ['developer', { spec: undefined }, 400, 'spec'],
      ['developer', { environment: 'prod' }, 400, 'environment'],
      ['developer', { colour: 'red' }, 400, 'colour'],
      ['developer', { reason: 'a\u0000b' }, 400, 'reason'],
      ['developer', { owner: 'user:default/developer' }, 400, 'owner'],
      ['developer', { owner: 'group:default/team-b' }, 403, 'owner'],
      ['developer', { owner: 'Team-B' }, 403, 'owner'],
      ['teammate', {}, 400, 'owner'],
      ['platform-1', { owner: 'nobody' }, 400, 'owner'],
    ] as const;
    for (const [user, change, status, path] of cases) {
      const error = await world
        .as(user)
        .createRequest(order(change as object))
        .catch(refusal => refusal);
      const paths = findingsOf(error)
        .filter(finding => finding.severity === 'error')
        .map(finding => finding.path);
      expect({ change, status: error.statusCode, paths }).toEqual({
        change,
        status,
        paths: [path],
      });
    }
    expect(await world.as('developer').listRequests()).toMatchObject({
      totalItems: 0,
    });
  });

  it('refuses bodies that are too large, too deep or not JSON', async () => {
    const world = await startWorld(databaseId);
    const cases = [
      [
        '/plans',
        JSON.stringify(order({ spec: { text: 'x'.repeat(1_100_000) } })),
        'too-large',
      ],
      ['/imports', JSON.stringify({ text: 'é'.repeat(600_000) }), 'too-large'],
      [
        '/plans',
        `{"spec":${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
        'too-deep',
      ],
      ['/plans', '{"spec":{"__proto__":{}}}', 'field-unknown'],
      ['/plans', '{"spec":{"size":1e999}}', 'number-too-large'],
      ['/plans', '{"name":"\\ud800"}', 'not-text'],
      ['/requests', '{"name":', 'not-json'],
    ];
    for (const [path, body, code] of cases) {
      const response = await world.fetch(path, body);
      expect([response.status, await response.json()]).toMatchObject([
        400,
        { error: { name: 'InputError' }, findings: [{ code }] },
      ]);
    }
  });

  it('lets an approver order for another team, but not approve it', async () => {
    const world = await startWorld(databaseId);
    const { id, plan, owner, can } = await world
      .as('platform-1')
      .createRequest(order({ owner: 'Group:default/Team-B' }));
    expect(owner).toBe('group:default/team-b');
    expect(can.approve).toEqual({
      allowed: false,
      reason: 'You cannot vote on your own request.',
    });
    await expect(
      world.as('platform-1').approve(id, plan),
    ).rejects.toMatchObject({ statusCode: 403 });
    expect(await world.as('platform-2').approve(id, plan)).toMatchObject({
      votes: [{ voter: 'user:default/platform-2' }],
    });
  });

  it('takes an approval only from an approver of today, for the right digest, and logs the refusals', async () => {
    const world = await startWorld(databaseId);
    const { id, plan } = await world.as('developer').createRequest(order());
    world.memberships['platform-2'] = [];
    for (const client of [
      world.as('developer'),
      world.as('teammate'),
      world.as('platform-2'),
      world.replica.asPlugin('scaffolder'),
    ]) {
      await expect(client.approve(id, plan)).rejects.toMatchObject({
        statusCode: 403,
      });
    }
    await expect(
      world.as('platform-1').approve(id, { digest: 'f'.repeat(64) }),
    ).rejects.toMatchObject({ statusCode: 409 });

    const { state, votes, timeline } = await world
      .as('developer')
      .getRequest(id);
    expect({ state, votes }).toEqual({ state: 'pending', votes: [] });
    expect(
      timeline
        .filter(entry => entry.event === 'refusal')
        .map(entry => entry.actor),
    ).toEqual([
      'user:default/developer',
      'user:default/teammate',
      'user:default/platform-2',
      'plugin:scaffolder',
      'user:default/platform-1',
    ]);
  });

  it('holds one open request a cluster, also when they come at once', async () => {
    const world = await startWorld(databaseId);
    const answers = await Promise.all(
      Array.from({ length: 6 }, () =>
        world
          .as('developer')
          .createRequest(order())
          .catch(refusal => refusal),
      ),
    );
    const [filed, ...others] = answers.filter(
      answer => answer.state === 'pending',
    );
    expect(others).toEqual([]);
    for (const refusal of answers.filter(answer => answer !== filed)) {
      expect(refusal.statusCode).toBe(409);
      expect(findingsOf(refusal)[0].message).toContain(filed.id);
    }
  });

  it('gives one outcome when votes and cancels race', async () => {
    const world = await startWorld(databaseId);
    const { id, plan } = await world.as('developer').createRequest(order());
    const answers = await Promise.allSettled([
      world.as('platform-1').approve(id, plan),
      world.as('platform-2').approve(id, plan),
      world.as('platform-2').reject(id, { comment: 'No' }),
    ]);
    expect(
      answers.filter(answer => answer.status === 'fulfilled'),
    ).toHaveLength(1);
    expect((await world.as('developer').getRequest(id)).votes).toHaveLength(1);
  });

  it('ends a request on a rejection or a cancel, which frees the name', async () => {
    const world = await startWorld(databaseId);
    const first = await world.as('developer').createRequest(order());
    await expect(
      world.as('platform-1').reject(first.id, { comment: ' ' }),
    ).rejects.toMatchObject({ statusCode: 400 });
    expect(
      await world.as('platform-1').reject(first.id, { comment: 'Too large' }),
    ).toMatchObject({ state: 'rejected', message: 'Rejected: Too large' });
    await expect(
      world.as('platform-2').approve(first.id, first.plan),
    ).rejects.toMatchObject({ statusCode: 409 });

    const second = await world.as('developer').createRequest(order());
    await expect(
      world.as('other-developer').cancel(second.id),
    ).rejects.toMatchObject({ statusCode: 403 });
    expect(await world.as('teammate').cancel(second.id)).toMatchObject({
      state: 'cancelled',
    });
    await expect(world.as('developer').retry(second.id)).rejects.toMatchObject({
      statusCode: 409,
    });
    expect(world.tasks).toEqual([]);
  });

  it('gives plans on a read-only target, and takes no request', async () => {
    const world = await startWorld(databaseId, {
      cluster: { targets: { garden: { readOnly: true } } },
    });
    expect((await world.as('developer').plan(order())).findings).toContainEqual(
      expect.objectContaining({
        severity: 'warning',
        code: 'target-read-only',
      }),
    );
    await expect(
      world.as('developer').createRequest(order()),
    ).rejects.toMatchObject({
      statusCode: 403,
      cause: { message: expect.stringContaining('read-only') },
    });
  });

  it('lists what waits for me and what is mine, page by page', async () => {
    const world = await startWorld(databaseId);
    await world.as('developer').createRequest(order({ name: 'a' }));
    await world.as('platform-1').createRequest(order({ name: 'b' }));
    await world
      .as('developer')
      .cancel(
        (await world.as('developer').createRequest(order({ name: 'c' }))).id,
      );
    const names = async (user: string, query: object) =>
      (await world.as(user).listRequests(query)).items.map(item => item.name);

    expect(await names('platform-1', { view: 'waiting' })).toEqual(['a']);
    expect(await names('platform-2', { view: 'waiting' })).toEqual(['a', 'b']);
    expect(await names('teammate', { view: 'waiting' })).toEqual([]);
    expect(await names('developer', { view: 'mine' })).toEqual(['c', 'a']);
    const { pageInfo, totalItems } = await world
      .as('developer')
      .listRequests({ limit: 2 });
    expect([
      totalItems,
      await names('developer', { cursor: pageInfo.nextCursor }),
    ]).toEqual([3, ['a']]);
  });

  it('tells the right people at each turn, even if the first try fails', async () => {
    const world = await startWorld(databaseId);
    world.notifications.send.mockRejectedValueOnce(new Error('Unavailable'));
    const { id } = await world.carryOut(
      order({ reason: '[click](https://example.com)' }),
    );

    await eventually(() =>
      expect(world.notifications.send).toHaveBeenCalledTimes(4),
    );
    const sent = world.notifications.send.mock.calls
      .slice(1)
      .map(([notification]) => notification);
    expect(
      sent.map(({ payload, recipients }) => [
        payload.title,
        recipients.entityRef,
        payload.link,
      ]),
    ).toEqual([
      [
        'Approval needed: create garden/shop',
        ['group:default/platform'],
        `/cluster-requests/${id}`,
      ],
      [
        'Approved: create garden/shop',
        ['user:default/developer'],
        `/cluster-requests/${id}`,
      ],
      [
        'Done: create garden/shop',
        ['user:default/developer', 'group:default/team-a'],
        `/cluster-requests/${id}`,
      ],
    ]);
    expect(JSON.stringify(sent)).not.toContain('example.com');
  });
});
