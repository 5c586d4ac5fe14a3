import { createMockDirectory } from '@backstage/backend-test-utils';
import {
  gardenerSteps,
  runInterruptedMessage,
} from '@slipway/plugin-cluster-common/internal';
import { startGarden } from '@slipway/sandbox';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { ask, order, startWorld } from '../__testUtils__/startWorld';

type World = Awaited<ReturnType<typeof startWorld>>;

const { verify, apply } = gardenerSteps;
const folder = createMockDirectory();

function waits(world: World, id: string, state: string, why: RegExp) {
  return eventually(async () =>
    expect(await world.as('developer').getRequest(id)).toMatchObject({
      state,
      message: expect.stringMatching(why),
    }),
  );
}

async function pausesOf(world: World, id: string) {
  const { timeline } = await world.as('developer').getRequest(id);
  return timeline
    .map(({ event }) => event)
    .filter(event => /paused|resumed|delayed/.test(event));
}

const launched = (world: World) =>
  world.tasks.map(({ values }) => values.requestId);

const onePause = ['request.paused', 'request.resumed'];

describe.each(databases.eachSupportedId())('failures on %s', databaseId => {
  it('rides out passing faults in a plan and a step, and an interrupted task', async () => {
    const world = await startWorld(databaseId);
    await eventually(async () =>
      expect(await world.auditEvents('slipway')).toContainEqual(
        expect.objectContaining({ event: 'target.first-observed' }),
      ),
    );
    world.garden.setFaults({ status: 429, retryAfter: '0', times: 2 });
    const id = await world.approved();
    await world.runStep(id, verify.id);

    world.scaffolder.getLogs.mockResolvedValue([
      {
        type: 'completion',
        body: { error: { message: runInterruptedMessage } },
      },
    ]);
    world.tasks.forEach(task => (task.status = 'failed'));
    await eventually(() => expect(world.scaffolder.getLogs).toHaveBeenCalled());
    await eventually(() =>
      expect(world.tasks.at(-1)?.status).toBe('processing'),
    );

    world.garden.setFaults({ down: true, writesOnly: true, times: 2 });
    await world.runSteps(id);
    const { steps } = await world.reaches(id, 'succeeded');
    expect(steps[1].log.filter(({ level }) => level === 'warn')).toHaveLength(
      2,
    );
    expect(await pausesOf(world, id)).toEqual([]);
  });

  it('pauses requests in each state while the token has expired, and resumes on another replica', async () => {
    const world = await startWorld(databaseId, {
      garden: { reconcile: false },
    });
    const converging = await world.approved(order({ name: 'one' }));
    await world.runSteps(converging);
    const approved = await world
      .as('developer')
      .createRequest(order({ name: 'three' }));
    const unwanted = await world
      .as('developer')
      .createRequest(order({ name: 'four' }));
    const running = await world.approved(order({ name: 'two' }));
    await world.runStep(running, verify.id);

    world.replaceKubeconfig(world.garden.kubeconfig('expired'));
    world.garden.dropWatches();
    expect(await world.runStep(running, apply.id)).toMatchObject({
      state: 'cancelled',
      error: expect.stringContaining('Paused'),
    });
    world.tasks.forEach(task => (task.status = 'failed'));
    await world.as('platform-1').approve(approved.id, approved.plan);
    await world.as('platform-1').approve(unwanted.id, unwanted.plan);
    const why = /^Paused.*expired on.*The platform team has to/;
    await waits(world, converging, 'converging', why);
    await waits(world, running, 'running', why);
    await waits(world, approved.id, 'approved', why);
    await waits(world, unwanted.id, 'approved', why);
    expect(await world.as('developer').cancel(unwanted.id)).toMatchObject({
      state: 'cancelled',
    });

    // A long outage: the deadline would have passed a minute ago, and had an hour left when it began.
    await world.knex('targets').decrement('last_seen_at', 3660_000);
    await world
      .knex('runs')
      .where({ request_id: converging })
      .update({ due_at: Date.now() - 60_000 });
    const first = world.replica;
    world.replica = await world.addReplica();
    await first.stop();
    const tasksBefore = world.tasks.length;
    world.replaceKubeconfig(world.garden.kubeconfig());

    await eventually(() =>
      expect(new Set(launched(world).slice(tasksBefore))).toEqual(
        new Set([running, approved.id]),
      ),
    );
    await Promise.all([running, approved.id].map(world.runSteps));
    for (const id of [converging, running, approved.id]) {
      await eventually(async () =>
        expect(await pausesOf(world, id)).toEqual(onePause),
      );
      const { message, votes } = await world.reaches(id, 'converging');
      expect([message, votes.length]).toEqual([undefined, 1]);
    }
  });

  it('fails with the cause, after one pause, if a target that is up keeps refusing writes', async () => {
    const world = await startWorld(databaseId, {
      cluster: { timing: { lease: '60s' } },
    });
    const id = await world.approved();
    await world.runStep(id, verify.id);
    world.garden.setFaults({
      status: 429,
      retryAfter: '600',
      writesOnly: true,
    });

    for (let tries = 1; tries < 8; tries++) {
      expect(await world.runStep(id, apply.id)).toMatchObject({
        state: 'cancelled',
      });
      const run = await world.knex('runs').first();
      expect(Number(run.due_at)).toBeGreaterThan(Date.now() + 500_000);
      await world.knex('runs').update({ due_at: 0 });
      await eventually(() => expect(world.tasks).toHaveLength(tries + 1));
    }
    await world.runStep(id, apply.id);
    expect((await world.reaches(id, 'failed')).message).toMatch(/8 tries.*429/);
    expect(await pausesOf(world, id)).toEqual(['request.paused']);

    world.garden.setFaults({});
    await world.as('developer').retry(id);
    await eventually(() => expect(world.tasks).toHaveLength(9));
    await world.runSteps(id);
    await world.reaches(id, 'succeeded');
  });

  it('hands out slots in order of approval across replicas, and plans again when the turn comes', async () => {
    const world = await startWorld(databaseId, {
      cluster: { maxRuns: 2, timing: { lease: '60s' } },
    });
    await world.addReplica();
    await world.carryOut();
    const requests = [];
    for (const name of ['e', 'd', 'c', 'b', 'a']) {
      requests.unshift(
        await world.as('developer').createRequest(order({ name })),
      );
    }
    for (const { id, plan } of requests) {
      await world.as('platform-1').approve(id, plan);
    }
    const [a, b, c, d, e] = requests.map(({ id }) => id);
    for (const id of [c, d, e]) {
      await waits(world, id, 'approved', /Waiting for its turn/);
    }
    await world.carryOut(ask('release'));
    await eventually(() =>
      expect(launched(world).slice(1).sort()).toEqual([a, b].sort()),
    );

    await world.createShoot('c');
    await world.runStep(a, verify.id);
    world.garden.setFaults({ status: 403, writesOnly: true, times: 1 });
    await world.runStep(a, apply.id);
    await world.reaches(c, 'stale');
    await eventually(() => expect(launched(world).slice(3)).toEqual([d]));

    await world.as('developer').retry(a);
    await waits(world, a, 'running', /Waiting for its turn/);
    await world.as('developer').cancel(b);
    await eventually(() => expect(launched(world).slice(3)).toEqual([d, a]));
    await world.runSteps(d);
    await eventually(() => expect(launched(world).slice(3)).toEqual([d, a, e]));
  });

  it("gives a paused run's slot to another target", async () => {
    const other = await startGarden({ generation: 'v1.107', operationMs: 200 });
    try {
      folder.setContent({ other: other.kubeconfig() });
      const targets = {
        other: { provider: 'gardener', kubeconfig: folder.resolve('other') },
      };
      const world = await startWorld(databaseId, {
        cluster: { maxRuns: 1, targets },
      });
      const id = await world.approved();
      await world.runStep(id, verify.id);
      world.garden.setFaults({ down: true });
      await world.runStep(id, apply.id);

      const done = await world.carryOut(order({ target: 'other' }));
      expect(await pausesOf(world, done.id)).toEqual([]);
      await waits(
        world,
        id,
        'running',
        /^Paused.*closed the connection.*by itself/,
      );
    } finally {
      await other.stop();
    }
  });

  it('tells approvers once before credentials expire, and once after', async () => {
    const world = await startWorld(databaseId, {
      cluster: { timing: { lease: '500ms' } },
    });
    await world.addReplica();
    const told = (titles: string[]) =>
      eventually(() =>
        expect(world.titlesSentTo('group:default/platform')).toEqual(titles),
      );
    const soon = 'Credentials expire soon: garden';

    world.replaceKubeconfig(world.garden.kubeconfig('admin', 13));
    await told([soon]);
    await world.restart({ timing: { lease: '500ms' } });
    world.replaceKubeconfig(world.garden.kubeconfig('admin', 12));
    await told([soon, soon]);
    world.replaceKubeconfig(world.garden.kubeconfig('expired'));
    await told([soon, soon, 'Credentials have expired: garden']);
  });
});
