import { findingsOf } from '@slipway/plugin-cluster-common';
import { databases } from '../__testUtils__/databases';
import {
  ask,
  order,
  poolPatch,
  shootSpec,
  startWorld,
} from '../__testUtils__/startWorld';

const platform = 'group:default/platform';
const [first, second] = ['user:default/platform-1', 'user:default/platform-2'];
const garden = { allow: { secrets: ['my-openstack-secret'] } };
const policy = {
  small: {
    when: "environment == 'development' && size.nodes.max <= 3 && spec.spec.region == 'RegionOne'",
    effect: 'approve',
  },
  production: {
    when: "environment == 'production'",
    effect: 'review',
    votes: 2,
  },
  huge: {
    when: 'size.nodes.max > 50',
    effect: 'deny',
    message: 'Ask for less.',
  },
};

describe.each(databases.eachSupportedId())('policy on %s', databaseId => {
  const setUp = (target = {}) =>
    startWorld(databaseId, {
      cluster: { policy, targets: { garden: { ...garden, ...target } } },
    });

  it('runs what a rule approves, refuses what one denies, and leaves the rest to people', async () => {
    const world = await setUp();
    const developer = world.as('developer');
    const outcomeOf = async request =>
      (await developer.plan(request)).policy.outcome;
    const withSpec = (fields: object) =>
      order({ spec: { spec: { ...shootSpec().spec, ...fields } } });
    expect(
      await outcomeOf(
        withSpec({ systemComponents: { nodeLocalDNS: { enabled: true } } }),
      ),
    ).toBe('review');
    expect(
      await outcomeOf(withSpec({ credentialsBindingName: 'another-secret' })),
    ).toBe('review');

    const { id, approvedBy } = await developer.createRequest(order());
    expect(approvedBy).toBe('automatic');
    await world.runSteps(id);
    await world.reaches(id, 'succeeded');
    expect(await world.auditEvents('slipway')).toContainEqual(
      expect.objectContaining({
        event: 'request.approved',
        details: expect.objectContaining({
          route: 'automatic',
          policy: expect.objectContaining({
            rules: [{ name: 'small', effect: 'approve' }],
          }),
        }),
      }),
    );
    expect(world.titlesSentTo(platform)).toEqual([]);

    const scale = (maximum: number) =>
      ask('update', { patch: poolPatch({ maximum }) });
    expect(await outcomeOf(scale(3))).toBe('automatic');
    expect(await outcomeOf(scale(4))).toBe('review');
    expect(await outcomeOf(ask('update', { owner: 'team-b' }))).toBe('review');
    const refusal = await developer
      .createRequest(scale(51))
      .catch(error => error);
    expect([refusal.statusCode, findingsOf(refusal)[0].code]).toEqual([
      403,
      'policy-denied',
    ]);
    expect(
      (await world.auditEvents('user:default/developer')).at(-1),
    ).toMatchObject({
      event: 'refusal',
      owner: 'group:default/team-a',
      details: { policy: { outcome: 'denied' } },
    });
  });

  it('takes two different people for production, also to relabel it', async () => {
    const world = await setUp();
    const { id, plan } = await world
      .as('developer')
      .createRequest(order({ environment: 'production' }));
    const twoVotes = {
      groups: [platform],
      votes: 2,
      rule: 'production',
      people: [first, second],
    };
    expect(plan.reviews).toEqual([twoVotes]);

    const vote = (user: string) =>
      world.as(user).approve(id, { digest: plan.digest });
    expect(await vote('platform-1')).toMatchObject({
      state: 'pending',
      unmetReviews: [twoVotes],
    });
    await expect(vote('platform-1')).rejects.toMatchObject({ statusCode: 409 });
    await vote('platform-2');
    await world.runSteps(id);
    await world.reaches(id, 'succeeded');
    expect((await world.auditEvents(second)).at(-1)).toMatchObject({
      event: 'request.approved',
      environment: 'production',
      details: {
        route: 'votes',
        digest: plan.digest,
        approvers: [
          { user: first, groups: [platform] },
          { user: second, groups: [platform] },
        ],
      },
    });

    const relabel = ask('update', { environment: 'development' });
    expect(await world.as('developer').createRequest(relabel)).toMatchObject({
      state: 'pending',
      environment: 'production',
      plan: { environment: 'development', reviews: [twoVotes] },
    });
    expect(
      (
        await world
          .as('platform-1')
          .plan(order({ name: 'own', environment: 'production' }))
      ).findings,
    ).toContainEqual(expect.objectContaining({ code: 'review-unmeetable' }));
  });

  it("holds a target's forced environment, also for the clusters that it had before", async () => {
    const world = await setUp();
    const { id } = await world.as('developer').createRequest(order());
    await world.runSteps(id);
    await world.reaches(id, 'succeeded');
    await world.restart({
      policy,
      targets: { garden: { ...garden, environment: 'production' } },
    });

    expect(
      await world
        .as('developer')
        .plan(order({ name: 'till', environment: 'development' })),
    ).toMatchObject({
      environment: 'production',
      findings: expect.arrayContaining([
        expect.objectContaining({ code: 'environment-overruled' }),
      ]),
      reviews: [{ votes: 2 }],
    });
    expect(await world.as('developer').plan(ask('delete'))).toMatchObject({
      reviews: [{ votes: 2 }],
    });
  });

  it('is asked again at a retry', async () => {
    const world = await startWorld(databaseId);
    world.garden.setFaults({ failShoots: { shop: 'ERR_INFRA_UNAUTHORIZED' } });
    const id = await world.approved();
    await world.runSteps(id);
    await world.reaches(id, 'failed');
    const retryUnder = async (rule: object) => {
      await world.restart({
        policy: { rule: { when: "spec.spec.region == 'RegionOne'", ...rule } },
      });
      return world.as('developer').retry(id);
    };

    await expect(retryUnder({ effect: 'deny' })).rejects.toMatchObject({
      statusCode: 403,
    });
    await expect(
      retryUnder({ effect: 'review', votes: 2 }),
    ).rejects.toMatchObject({ statusCode: 409 });
    expect(await retryUnder({ effect: 'review' })).toMatchObject({
      state: 'running',
    });
  });

  it('records each change of policy once, and lets a stricter one stop what was filed before', async () => {
    const world = await startWorld(databaseId);
    const [denied, undervoted] = await Promise.all(
      ['denied', 'undervoted'].map(name =>
        world.as('developer').createRequest(order({ name })),
      ),
    );
    const stricter = {
      policy: {
        never: { when: "request.name == 'denied'", effect: 'deny' },
        twice: { when: true, effect: 'review', votes: 2 },
      },
    };
    await world.restart(stricter);
    await world.restart(stricter);

    for (const { id, plan } of [denied, undervoted]) {
      await world.as('platform-1').approve(id, { digest: plan.digest });
      await world.reaches(id, 'stale');
    }
    expect(world.tasks).toEqual([]);
    const changes = (await world.auditEvents('slipway')).filter(
      ({ event }) => event === 'policy.changed',
    );
    expect(changes.map(({ details }) => details)).toMatchObject([
      { before: null, version: denied.plan.policy.version },
      {
        before: denied.plan.policy.version,
        policy: { rules: { twice: { votes: 2 } } },
      },
    ]);
  });
});
