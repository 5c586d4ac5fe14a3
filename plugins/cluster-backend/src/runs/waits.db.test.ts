import { mockCredentials } from '@backstage/backend-test-utils';
import { gardenerSteps } from '@slipway/plugin-cluster-common/internal';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { ask, order, poolPatch, startWorld } from '../__testUtils__/startWorld';
import { gardenerProvider } from '../providers/gardener';
import type { Readiness, ReadinessInput } from '../providers/provider';

type World = Awaited<ReturnType<typeof startWorld>>;

const { verify, change, confirmDeletion, delete: remove } = gardenerSteps;
const team = 'group:default/team-a';
const statement = 'The data is backed up.';
const conflict = { statusCode: 409 };
const forbidden = { statusCode: 403 };

/** Gardener's own steps never wait, so each test says which of them do. */
let waits: Record<string, (input: ReadinessInput) => Readiness>;
const { connect } = gardenerProvider;
beforeEach(() => {
  waits = {};
  jest.spyOn(gardenerProvider, 'connect').mockImplementation((...args) => ({
    ...connect(...args),
    ready: input => waits[input.stepId]?.(input) ?? { state: 'ready' },
  }));
});

const untilConfirmed = ({ isConfirmed }: ReadinessInput): Readiness =>
  isConfirmed
    ? { state: 'ready' }
    : { state: 'waiting', message: 'Back it up.', confirmation: statement };

const untilLabelled = ({ observation }: ReadinessInput): Readiness => {
  const { hosts = 'none' } = (observation?.spec as any)?.metadata?.labels ?? {};
  return hosts === 'all'
    ? { state: 'ready' }
    : { state: 'waiting', message: `Hosts that have run: ${hosts}.` };
};

const label = (world: World, hosts: string) =>
  world.editShoot('shop', { metadata: { labels: { hosts } } });

const shows = (world: World, id: string, expected: object) =>
  eventually(async () => {
    const request = await world.as('developer').getRequest(id);
    expect(request).toMatchObject(expected);
    return request;
  });

const tasksOf = (world: World, id: string) =>
  world.tasks.filter(({ values }) => values.requestId === id);

const launches = (world: World, id: string, count: number) =>
  eventually(() => expect(tasksOf(world, id)).toHaveLength(count));

/** Plays the task launched last to its end, and resolves to what each action heard. */
async function playTask(world: World, id: string) {
  const states = [];
  for (const step of (await world.as('developer').getRequest(id)).steps) {
    states.push((await world.runStep(id, step.id)).state);
  }
  tasksOf(world, id).at(-1)!.status = 'completed';
  return states;
}

const scaling = ask('update', { patch: poolPatch({ maximum: 3 }) });

describe.each(databases.eachSupportedId())('waits on %s', databaseId => {
  it('holds no task or slot, outlasts a restart and an outage, and goes on by what is observed', async () => {
    const cluster = { maxRuns: 1, timing: { lease: '1s' } };
    const world = await startWorld(databaseId, { cluster });
    await world.carryOut();
    waits = { [change.id]: untilLabelled };
    const id = await world.approved(scaling);
    expect(await playTask(world, id)).toEqual(['succeeded', 'deferred']);
    await shows(world, id, {
      state: 'running',
      waitsFor: 'step',
      message: 'Hosts that have run: none.',
      steps: [{ state: 'succeeded' }, { state: 'deferred' }],
      can: { confirm: { allowed: false } },
    });

    await world.knex('runs').update({ due_at: 0 });
    await world.carryOut(order({ name: 'other' }));
    await world.restart();
    await world.addReplica();
    world.garden.setFaults({ down: true });
    world.garden.dropWatches();
    await shows(world, id, { message: expect.stringMatching(/^Paused/) });
    world.garden.setFaults({});
    await label(world, 'some');
    await shows(world, id, { message: 'Hosts that have run: some.' });
    expect(tasksOf(world, id)).toHaveLength(1);
    const approvedSpec = async () =>
      (await world.knex('clusters').where({ name: 'shop' }).first())
        .approved_spec;
    expect(await approvedSpec()).toContain('"maximum":2');

    await label(world, 'all');
    await launches(world, id, 2);
    expect(
      await world.replica
        .asPlugin('scaffolder')
        .advanceStep(id, change.id, { taskId: tasksOf(world, id)[0].id }),
    ).toMatchObject({ state: 'deferred' });
    expect(await playTask(world, id)).toEqual(['succeeded', 'succeeded']);
    const { timeline, waitsFor } = await world.reaches(id, 'succeeded');
    expect(waitsFor).toBeUndefined();
    expect(await approvedSpec()).toContain('"maximum":3');
    expect(
      timeline
        .map(({ event }) => event)
        .filter(event => /wait|ready|paused|resumed|lost|refusal/.test(event)),
    ).toEqual([
      'step.waiting',
      'request.paused',
      'request.resumed',
      'step.ready',
    ]);
    expect(world.titlesSentTo(team)).toContain('Waiting: update garden/shop');
  });

  it('takes a confirmation from an owner or approver in person, for one step of one run', async () => {
    const world = await startWorld(databaseId);
    await world.carryOut();
    waits = {
      [confirmDeletion.id]: () => ({ state: 'waiting', message: 'Not yet.' }),
      [remove.id]: untilConfirmed,
    };
    const id = await world.approved(ask('delete'));
    const first = { stepId: confirmDeletion.id, statement };
    const second = { stepId: remove.id, statement };
    const confirm = (user: string, body = first) =>
      world.as(user).confirm(id, body);
    expect(await playTask(world, id)).toEqual([
      'succeeded',
      'deferred',
      'deferred',
    ]);
    await expect(confirm('developer')).rejects.toMatchObject(conflict);

    waits[confirmDeletion.id] = untilConfirmed;
    await label(world, 'some');
    await shows(world, id, {
      confirmation: first,
      can: { confirm: { allowed: true } },
    });
    expect(
      (await world.as('developer').listRequests({})).items[0],
    ).toMatchObject({ id, waitsFor: 'person' });
    await expect(confirm('other-developer')).rejects.toMatchObject(forbidden);
    await expect(
      world.replica.asPlugin('scaffolder').confirm(id, first),
    ).rejects.toMatchObject(forbidden);
    const token = mockCredentials.user.token('user:default/developer', {
      actor: { subject: 'plugin:scaffolder' },
    });
    const delegated = await fetch(
      `${world.replica.url}/requests/${id}/confirm`,
      {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          authorization: `Bearer ${token}`,
        },
        body: JSON.stringify(first),
      },
    );
    expect(delegated.status).toBe(403);
    for (const other of [second, { ...first, statement: 'Something else.' }]) {
      await expect(confirm('developer', other)).rejects.toMatchObject(conflict);
    }

    await confirm('teammate');
    await expect(confirm('developer')).rejects.toMatchObject(conflict);
    await launches(world, id, 2);
    expect(await playTask(world, id)).toEqual([
      'succeeded',
      'succeeded',
      'deferred',
    ]);
    await confirm('platform-1', second);
    await launches(world, id, 3);
    world.garden.setFaults({ status: 403, writesOnly: true, times: 1 });
    expect((await playTask(world, id)).at(-1)).toBe('failed');
    const { timeline } = await world.reaches(id, 'failed');
    expect(
      timeline.filter(({ event }) => event === 'step.confirmed'),
    ).toMatchObject([
      { actor: 'user:default/teammate', message: `Confirmed: ${statement}` },
      { actor: 'user:default/platform-1' },
    ]);
    await eventually(() =>
      expect(
        world
          .titlesSentTo(team)
          .filter(title => title.includes('delete'))
          .map(title => title.split(':')[0]),
      ).toEqual([
        'Approval needed',
        'Waiting',
        'Your move',
        'Your move',
        'Failed',
      ]),
    );

    await world.as('developer').retry(id);
    await launches(world, id, 4);
    expect(await playTask(world, id)).toEqual([
      'succeeded',
      'deferred',
      'deferred',
    ]);
    const cancelled = await world.as('developer').cancel(id);
    expect([cancelled.confirmation, cancelled.waitsFor]).toEqual([
      undefined,
      undefined,
    ]);
    await expect(confirm('developer')).rejects.toMatchObject(conflict);
  });

  it('does not ask again about a step that has begun, when its task is lost', async () => {
    const world = await startWorld(databaseId, {
      cluster: { timing: { lease: '60s' } },
    });
    await world.carryOut();
    const id = await world.approved(scaling);
    await world.runStep(id, verify.id);
    world.garden.setFaults({
      status: 429,
      retryAfter: '600',
      writesOnly: true,
    });
    await world.runStep(id, change.id);

    waits = { [change.id]: untilConfirmed };
    world.garden.setFaults({});
    await world.knex('runs').where({ request_id: id }).update({ due_at: 0 });
    await launches(world, id, 2);
    expect(await playTask(world, id)).toEqual(['succeeded', 'succeeded']);
  });

  it("ends when it is replaced, the provider's answer throws, or the cluster goes", async () => {
    const world = await startWorld(databaseId);
    await world.carryOut();
    waits = { [change.id]: untilConfirmed };
    const replaced = await world.approved(scaling);
    await playTask(world, replaced);
    const id = await world.approved({ ...scaling, replaces: replaced });
    await world.reaches(replaced, 'cancelled');

    waits[change.id] = () => {
      throw new Error('No such host.');
    };
    expect(await playTask(world, id)).toEqual(['succeeded', 'failed']);
    expect((await world.reaches(id, 'failed')).message).toMatch(
      /could not start: No such host/,
    );

    waits[change.id] = untilLabelled;
    await world.as('developer').retry(id);
    await launches(world, id, 2);
    await playTask(world, id);
    await world.deleteShoot('shop');
    expect((await world.reaches(id, 'failed')).message).toMatch(
      /deleted outside Slipway/,
    );
    expect(tasksOf(world, replaced)).toHaveLength(1);
  });
});
