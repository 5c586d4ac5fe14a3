import { databases, openDatabase } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import {
  ask,
  order,
  poolPatch,
  shop,
  startWorld,
} from '../__testUtils__/startWorld';
import { Expirer } from './Expirer';

const dayMs = 24 * 3600_000;
const inDays = (days: number) =>
  new Date(Date.now() + days * dayMs).toISOString();
const reminder = 'Ends soon: garden/shop';

describe.each(databases.eachSupportedId())('an end date on %s', databaseId => {
  /** With a cluster that ends in ten days, and a notice of three. */
  async function setUp(cluster?: object) {
    const world = await startWorld(databaseId, { cluster });
    const creation = await world.carryOut(order({ expiresAt: inDays(10) }));
    const earlier = (column: string, days: number) =>
      world.knex.raw('?? - ?', [column, Math.round(days * dayMs)]);
    const clock = {
      pass: (
        days: number,
        columns = ['expires_at', 'reminded_at', 'awaited_until'],
      ) =>
        world.knex('expiries').update({
          ...Object.fromEntries(
            columns.map(column => [column, earlier(column, days)]),
          ),
          not_before: 0,
        }),
      reminded: () =>
        eventually(async () =>
          expect(
            (await world.knex('expiries').first()).reminded_at,
          ).not.toBeNull(),
        ),
      /** Resolves once the expiry has been taken up twice, so the first look has come to its decision. */
      async lookedAt() {
        for (let look = 0; look < 2; look++) {
          const { not_before: before } = await world.knex('expiries').first();
          await eventually(async () =>
            expect((await world.knex('expiries').first()).not_before).not.toBe(
              before,
            ),
          );
        }
      },
      async reachDeletion() {
        await clock.pass(7.1);
        await clock.reminded();
        await clock.pass(3.1);
      },
    };
    const deletions = async () =>
      (await world.as('developer').listRequests()).items.filter(
        request => request.operation === 'delete',
      );
    const deletion = () =>
      eventually(async () => {
        expect(await deletions()).toHaveLength(1);
        return (await deletions())[0];
      });
    return { world, creation, clock, deletions, deletion };
  }

  it('leads to a reminder, then cancels what is pending and deletes, citing the first approval', async () => {
    const { world, creation, clock, deletion } = await setUp();
    const pending = await world
      .as('developer')
      .createRequest(ask('update', { patch: poolPatch({ maximum: 3 }) }));
    expect(world.titlesSentTo('group:default/team-a')).not.toContain(reminder);
    await clock.reachDeletion();

    const { id, ...filed } = await deletion();
    expect(filed).toMatchObject({
      requester: 'slipway',
      approvedIn: creation.id,
    });
    await world.reaches(pending.id, 'cancelled');
    await world.runSteps(id);
    expect((await world.reaches(id, 'succeeded')).votes).toEqual([]);
    expect(await world.shoots()).toEqual([]);
    expect(
      world
        .titlesSentTo('group:default/team-a')
        .filter(title => title === reminder),
    ).toHaveLength(1);
  });

  it('gives the full notice, from a reminder that was sent, even if the portal was down past it', async () => {
    const { world, clock, deletions, deletion } = await setUp();
    await world.replica.stop();
    await clock.pass(30);
    world.notifications.send.mockRejectedValue(new Error('Unavailable'));
    await world.restart();
    await clock.lookedAt();
    expect((await world.knex('expiries').first()).reminded_at).toBeNull();

    world.notifications.send.mockResolvedValue(undefined);
    await clock.reminded();
    await clock.pass(2.9);
    await world.carryOut(order({ name: 'till' }));
    expect(await deletions()).toEqual([]);
    expect(
      Date.parse((await world.as('developer').getCluster(shop)).deletesAt!),
    ).toBeGreaterThan(Date.now());
    await clock.pass(0.2);
    await deletion();
  });

  it('gives way to a rule that denies the deletion, says so once, and needs no vote afterwards', async () => {
    const deleting = "request.operation == 'delete'";
    const { world, clock, deletions, deletion } = await setUp({
      policy: { freeze: { when: deleting, effect: 'deny' } },
    });
    await clock.reachDeletion();
    await clock.lookedAt();
    expect(await deletions()).toEqual([]);
    for (const group of ['team-a', 'platform']) {
      await eventually(async () =>
        expect(
          world
            .titlesSentTo(`group:default/${group}`)
            .filter(title => title.startsWith('Not deleted')),
        ).toEqual(['Not deleted: garden/shop']),
      );
    }

    await world.restart({
      policy: { careful: { when: deleting, effect: 'review', votes: 2 } },
    });
    await clock.pass(0);
    const { id } = await deletion();
    expect(await world.reaches(id, 'running')).toMatchObject({
      approvedBy: 'earlier-approval',
    });
  });

  it('files a deletion that failed again, after one more notice', async () => {
    const { world, clock, deletions, deletion } = await setUp();
    await clock.reachDeletion();
    const { id } = await deletion();
    await eventually(async () =>
      expect(world.tasks.at(-1).values.requestId).toBe(id),
    );
    world.tasks.at(-1).status = 'cancelled';
    await world.reaches(id, 'failed');
    await clock.lookedAt();
    expect(await deletions()).toHaveLength(1);

    await world.knex('requests').where({ id }).update({ updated_at: 0 });
    await eventually(async () => expect(await deletions()).toHaveLength(2));
  });

  it('waits for a running request', async () => {
    const { world, clock, deletions, deletion } = await setUp();
    const id = await world.approved(
      ask('update', { patch: poolPatch({ maximum: 3 }) }),
    );
    await clock.reachDeletion();
    await clock.lookedAt();
    expect(await deletions()).toEqual([]);
    await world.runSteps(id);
    await world.reaches(id, 'succeeded');
    await deletion();
  });

  async function awaitedExtension() {
    const setup = await setUp();
    await setup.clock.pass(11);
    await setup.clock.reminded();
    const extension = await setup.world
      .as('developer')
      .createRequest(ask('update', { expiresAt: inDays(30) }));
    await setup.clock.pass(3.1, ['reminded_at']);
    await setup.clock.lookedAt();
    expect(await setup.deletions()).toEqual([]);
    return { ...setup, extension };
  }

  it('waits for a pending extension, which then sets a new date', async () => {
    const { world, extension, deletions } = await awaitedExtension();
    await world.as('platform-1').approve(extension.id, extension.plan);
    await world.reaches(extension.id, 'succeeded');
    const { expiresAt } = extension.intent;
    expect(await world.as('developer').getCluster(shop)).toMatchObject({
      expiresAt,
      deletesAt: expiresAt,
    });
    expect(await deletions()).toEqual([]);
  });

  it('waits for an extension no longer than the notice', async () => {
    const { world, extension, clock, deletion } = await awaitedExtension();
    await clock.pass(3.1);
    await deletion();
    await world.reaches(extension.id, 'cancelled');
  });

  it('does not wait anew for a second extension', async () => {
    const { world, extension, clock, deletion } = await awaitedExtension();
    await clock.pass(2);
    const second = await world
      .as('developer')
      .createRequest(
        ask('update', { expiresAt: null, replaces: extension.id }),
      );
    await clock.pass(1.1);
    await deletion();
    await world.reaches(second.id, 'cancelled');
  });

  it('waits no more once the extension is rejected', async () => {
    const { world, extension, deletion } = await awaitedExtension();
    await world.as('platform-1').reject(extension.id, { comment: 'No' });
    expect(await deletion()).toMatchObject({ requester: 'slipway' });
  });

  it('leaves time to file an approved extension again that went stale', async () => {
    const { world, clock, deletions } = await setUp();
    const { id, plan } = await world.as('developer').createRequest(
      ask('update', {
        expiresAt: inDays(30),
        patch: poolPatch({ maximum: 3 }),
      }),
    );
    await world.editShoot('shop', poolPatch({ maximum: 5 }));
    await world.as('platform-1').approve(id, plan);
    await world.reaches(id, 'stale');
    await clock.reachDeletion();
    await clock.lookedAt();
    expect(await deletions()).toEqual([]);
  });

  it('is named in a hand-over, and the new owners get the full notice', async () => {
    const { world, clock } = await setUp();
    await clock.pass(7.1);
    await clock.reminded();
    await clock.pass(2.8);
    const id = await world.approved(ask('update', { owner: 'team-b' }));
    const { plan } = await world.as('other-developer').getRequest(id);
    expect(plan.findings).toMatchObject([{ code: 'end-date-stays' }]);
    await world.as('other-developer').approve(id, plan);

    await eventually(() =>
      expect(world.titlesSentTo('group:default/team-b')).toContain(reminder),
    );
    expect(
      (await world.as('developer').getCluster(shop)).deletesAt! > inDays(2.9),
    ).toBe(true);
  });

  it('is not acted on by a replica that took it up for a reminder which another then sent', async () => {
    const { world, clock, deletions } = await setUp();
    const planner = { plan: jest.fn() };
    const expirer = new Expirer({
      database: await openDatabase(world.knex),
      planner,
      timing: { noticeMs: 3 * dayMs },
    } as never);
    await clock.pass(7.1);
    await clock.reminded();
    await expirer.attend((await world.knex('expiries').first()).cluster_id);
    expect([planner.plan.mock.calls, await deletions()]).toEqual([[], []]);
  });

  it('pauses while the target is out of the config', async () => {
    const { world, clock } = await setUp();
    await world.restart({ targets: null });
    await clock.pass(30);
    await world.restart({ targets: null });
    expect(await world.knex('expiries').first()).toMatchObject({
      reminded_at: null,
    });
    await world.restart();
    await clock.reminded();
  });
});
