import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import {
  AuthorizeResult,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  campaignLimits,
  clusterReadPermission,
} from '@slipway/plugin-cluster-common';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { poolPatch } from '../__testUtils__/startWorld';
import {
  clusterConditions,
  createClusterConditionalDecision,
} from '../permissions/conditions';
import { startFleet, upgrade } from './__testUtils__/startFleet';

const teams = { a1: 'team-a', a2: 'team-a', b1: 'team-b' };
const refusal = (statusCode: number, text = '') => ({
  statusCode,
  body: { error: { message: expect.stringContaining(text) } },
});
const saying = (state: string, text: string) => ({
  state,
  message: expect.stringContaining(text),
});
const forUpdatesOf = (name: string) =>
  `request.operation == 'update' && request.name == '${name}'`;

describe.each(databases.eachSupportedId())('a campaign on %s', databaseId => {
  it('needs every review that any member needs, and passes no deny rule, old or new', async () => {
    const policy = {
      guarded: {
        when: forUpdatesOf('b1'),
        effect: 'review',
        groups: ['group:default/team-b'],
      },
      frozen: { when: forUpdatesOf('a2'), effect: 'deny' },
    };
    const fleet = await startFleet(
      databaseId,
      { ...teams, a3: 'team-a', a4: 'team-a' },
      { cluster: { policy } },
    );
    const { world } = fleet;
    await fleet.adoptAll();
    const draft = await fleet.draft({ rollout: { canarySize: 5 } });
    const { id, digest } = draft;
    const waitingFor = async (user: string) =>
      (await world.as(user).listCampaigns({ view: 'waiting' })).totalItems;
    expect(draft.reviews.map(({ groups }) => groups)).toEqual([
      ['group:default/platform'],
      ['group:default/team-b'],
    ]);
    expect((await fleet.members(draft)).a2).toMatchObject(
      saying('excluded', '"frozen" denies'),
    );
    await expect(fleet.vote(draft)).rejects.toMatchObject(refusal(404));
    expect((await world.as('platform-2').listCampaigns()).totalItems).toBe(1);
    await expect(
      fleet.submit({ ...draft, digest: 'other' }),
    ).rejects.toMatchObject(refusal(409, 'digest'));

    await fleet.submit(draft);
    for (const [user, cause] of [
      ['platform-1', 'your own campaign'],
      ['developer', 'needs the vote of'],
    ]) {
      await expect(fleet.vote(draft, user)).rejects.toMatchObject(
        refusal(403, cause),
      );
      expect(await waitingFor(user)).toBe(0);
    }
    await expect(
      fleet.vote({ ...draft, digest: 'other' }),
    ).rejects.toMatchObject(refusal(409, 'digest'));
    const token = mockCredentials.user.token('user:default/platform-2', {
      actor: { subject: 'plugin:scaffolder' },
    });
    const byTemplate = await fetch(
      `${world.replica.url}/campaigns/${id}/approve`,
      {
        method: 'POST',
        headers: {
          authorization: `Bearer ${token}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify({ digest }),
      },
    );
    expect(byTemplate.status).toBe(403);
    expect(await waitingFor('platform-2')).toBe(1);
    expect(await fleet.vote(draft)).toMatchObject({ state: 'pending' });
    expect(await waitingFor('platform-2')).toBe(0);
    await expect(fleet.vote(draft)).rejects.toMatchObject(refusal(409));
    expect(await world.auditEvents('user:default/developer')).toMatchObject([
      { event: 'refusal', campaignId: id },
    ]);

    await world.restart({
      policy: {
        ...policy,
        newer: { when: forUpdatesOf('a3'), effect: 'deny' },
        stricter: { when: forUpdatesOf('a4'), effect: 'review', votes: 2 },
      },
    });
    await fleet.vote(draft, 'other-developer');
    await fleet.becomes(draft, 'finished');
    expect(await fleet.members(draft)).toMatchObject({
      a1: { state: 'succeeded' },
      b1: { state: 'succeeded' },
      a3: saying('skipped', '"newer" denies'),
      a4: saying('skipped', 'needs votes'),
    });
  });

  it('fills a budget and does not pass it, also where a rule approves it', async () => {
    const fleet = await startFleet(databaseId, teams, {
      cluster: {
        budgets: [{ owner: 'team-a', cpus: 12 }],
        policy: {
          small: { when: "request.operation == 'update'", effect: 'approve' },
        },
      },
    });
    await fleet.adoptAll();
    const draft = await fleet.draft(
      {
        change: { kind: 'patch', patch: poolPatch({ maximum: 4 }) },
        rollout: { canarySize: 2 },
      },
      'developer',
    );
    expect((await fleet.members(draft, 'developer')).b1).toMatchObject(
      saying('excluded', 'Only members of group:default/team-b'),
    );

    expect(await fleet.submit(draft)).toMatchObject({ state: 'running' });
    await fleet.becomes(draft, 'finished');
    const members = Object.values(await fleet.members(draft));
    expect(members).toContainEqual(
      expect.objectContaining(saying('skipped', 'budget of 12 vCPUs')),
    );
    const { requestId } = members.find(({ state }) => state === 'succeeded')!;
    expect(
      await fleet.world.as('developer').getRequest(requestId!),
    ).toMatchObject({ approvedBy: 'automatic' });
  });

  it('takes each permission for every member, and shows only what may be read', async () => {
    let decisions: Record<string, PolicyDecision> = {};
    const permissions = createServiceFactory({
      service: coreServices.permissions,
      deps: {},
      factory: () =>
        mockServices.permissions.mock({
          authorizeConditional: async queries =>
            queries.map(
              ({ permission }) =>
                decisions[permission.name] ?? { result: AuthorizeResult.ALLOW },
            ),
        }),
    });
    const only = (right: string, team: string) => {
      const claims = [`group:default/${team}`];
      decisions = {
        [`cluster.${right}`]: createClusterConditionalDecision(
          clusterReadPermission,
          clusterConditions.isOwner({ claims }),
        ),
      };
    };
    const fleet = await startFleet(databaseId, teams, {
      services: [permissions],
    });
    const reader = fleet.world.as('other-developer');
    await fleet.adoptAll();
    const draft = await fleet.draft();

    only('request', 'team-a');
    expect((await fleet.members(await fleet.draft())).b1).toMatchObject(
      saying('excluded', 'cluster.request'),
    );
    await expect(fleet.submit(draft)).rejects.toMatchObject(
      refusal(403, 'cluster.request for every cluster'),
    );
    only('approve', 'team-a');
    await expect(fleet.launch(draft)).rejects.toMatchObject(
      refusal(403, 'cluster.approve for every cluster'),
    );

    only('read', 'team-b');
    await expect(fleet.vote(draft)).rejects.toMatchObject(refusal(403));
    expect(await reader.getCampaign(draft.id)).toMatchObject({
      counts: { waiting: 1 },
      cost: { reason: 'You may read only some of its clusters.' },
    });
    expect(Object.keys(await fleet.members(draft, 'developer'))).toEqual([
      'b1',
    ]);
    expect((await reader.listCampaignGroups(draft.id)).items).toMatchObject([
      { size: 1 },
    ]);
    only('read', 'auditors');
    expect((await reader.listCampaigns()).totalItems).toBe(0);
    await expect(reader.listCampaignMembers(draft.id)).rejects.toMatchObject(
      refusal(403),
    );

    decisions = {};
    await expect(reader.cancelCampaign(draft.id)).rejects.toMatchObject(
      refusal(403),
    );
    expect(
      await fleet.world
        .as('platform-2')
        .rejectCampaign(draft.id, { comment: 'Not now' }),
    ).toMatchObject({
      ...saying('rejected', 'Not now'),
      counts: { cancelled: 3 },
    });
  });

  it('is planned across a restart, paged, run again from its file, and held to its limits', async () => {
    const fleet = await startFleet(databaseId, teams);
    const { world } = fleet;
    const create = (change: any) =>
      world.as('platform-1').createCampaign({ title: 'Adopt', change });
    const adopt = (text: string) =>
      create({ kind: 'adopt', owners: { from: 'csv', text } });
    const file = 'name,owner\na1,team-a\nb1,team-b\n100%,team-a\n';

    await expect(
      adopt('x'.repeat(campaignLimits.csvBytes + 1)),
    ).rejects.toMatchObject(refusal(400, 'limit of 8 MB'));
    await expect(
      create({ kind: 'patch', patch: { note: 'x'.repeat(9000) } }),
    ).rejects.toMatchObject(refusal(400, 'at most 8 kB'));

    world.garden.setFaults({ delayMs: 600_000 });
    const [first, second, third] = [
      await adopt(file),
      await adopt(file),
      await adopt(file),
    ];
    await expect(create(upgrade)).rejects.toMatchObject(
      refusal(409, '3 campaigns being planned'),
    );
    await world.as('platform-1').cancelCampaign(third.id);
    await world.replica.stop();
    world.garden.setFaults({});
    world.replica = await world.addReplica();
    const platform = world.as('platform-1');
    expect(await fleet.becomes(first, 'draft')).toMatchObject({
      counts: { waiting: 2, excluded: 1 },
    });

    const namesOf = async (query: object) => {
      const page = await platform.listCampaignMembers(first.id, query);
      return [page.items.map(({ name }) => name), page.pageInfo.nextCursor];
    };
    const [names, cursor] = await namesOf({ limit: 2 });
    expect(names).toEqual(['a1', 'b1']);
    expect(await namesOf({ cursor })).toEqual([['100%'], undefined]);
    expect(await namesOf({ q: '%' })).toEqual([['100%'], undefined]);

    await fleet.becomes(second, 'draft');
    await fleet.submit(await fleet.becomes(first, 'draft'));
    await world.knex('campaigns').update({ answer_by: 0 });
    await fleet.becomes(first, 'expired');
    await fleet.becomes(second, 'expired');
    await eventually(() =>
      expect(world.titlesSentTo('group:default/platform')).toEqual([
        'Approval needed: campaign to adopt 2 clusters',
        'Expired: campaign to adopt 2 clusters',
      ]),
    );

    world.garden.setFaults({ down: true });
    const again = await platform.repeatCampaign(first.id);
    await fleet.becomes(again, 'draft');
    expect(await fleet.members(again)).toMatchObject({
      a1: { ...saying('excluded', 'target could not be used'), line: 2 },
    });
  });
});
