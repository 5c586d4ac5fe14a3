import { gardenerSteps } from '@slipway/plugin-cluster-common/internal';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import {
  order,
  shootSpec,
  shop,
  startWorld,
} from '../__testUtils__/startWorld';

const { verify, apply } = gardenerSteps;

describe.each(databases.eachSupportedId())('runs on %s', databaseId => {
  it('takes an approved request through its steps to a ready cluster, on the record', async () => {
    const world = await startWorld(databaseId);
    const request = await world.carryOut();

    expect(world.tasks).toMatchObject([
      {
        templateRef: 'template:default/cluster-gardener-create-run',
        values: { requestId: request.id },
      },
    ]);
    expect(
      request.steps.map(step => [step.state, step.log.length > 0]),
    ).toEqual([
      ['succeeded', true],
      ['succeeded', true],
    ]);
    expect(request.timeline.map(entry => entry.event)).toEqual([
      'request.pending',
      'vote',
      'request.approved',
      'request.running',
      'run.launched',
      'step.succeeded',
      'step.succeeded',
      'request.converging',
      'request.succeeded',
    ]);
    expect(await world.as('developer').getCluster(shop)).toMatchObject({
      managed: true,
      owner: 'group:default/team-a',
      status: { phase: 'ready', health: 'healthy' },
    });
    expect(await (await world.fetch('/audit/verify')).json()).toMatchObject({
      ok: true,
      // Besides the request's: the policy, and the first sight of the target.
      entries: request.timeline.length + 2,
    });
    await expect(
      world.as('developer').createRequest(order()),
    ).rejects.toMatchObject({ statusCode: 409 });
  });

  it('runs no step without approval, for a stranger, or out of order', async () => {
    const world = await startWorld(databaseId);
    const scaffolder = world.replica.asPlugin('scaffolder');
    const pending = await world
      .as('developer')
      .createRequest(order({ name: 'till' }));
    await expect(
      scaffolder.advanceStep(pending.id, verify.id, { taskId: 'task-1' }),
    ).rejects.toMatchObject({ statusCode: 403 });

    const id = await world.approved();
    await eventually(async () =>
      expect(
        (await world.as('developer').getRequest(id)).timeline.at(-1)?.event,
      ).toBe('run.launched'),
    );
    const cases = [
      [world.as('platform-1'), verify.id, 'task-1', 403],
      [world.replica.asPlugin('catalog'), verify.id, 'task-1', 403],
      [scaffolder, verify.id, 'started-by-hand', 403],
      [scaffolder, apply.id, 'task-1', 409],
      [scaffolder, 'cluster:gardener:other', 'task-1', 409],
    ] as const;
    for (const [client, stepId, taskId, statusCode] of cases) {
      await expect(
        client.advanceStep(id, stepId, { taskId }),
      ).rejects.toMatchObject({ statusCode });
    }
    expect(await world.shoots()).toEqual([]);
  });

  it('gives the stored result of a finished step, and does not run it again', async () => {
    const world = await startWorld(databaseId);
    const id = await world.approved();
    await world.runStep(id, verify.id);
    const first = await world.runStep(id, apply.id);
    await world.reaches(id, 'succeeded');
    expect(await world.runStep(id, apply.id)).toEqual(first);
  });

  it.each([
    {
      name: 'somebody has taken the name',
      cause: /exists|already/,
      change: world => world.createShoot('shop'),
    },
    {
      name: 'the requester has left the team',
      cause: /not a member/,
      change: world => world.memberships.developer.pop(),
    },
    {
      name: 'other approvers are asked for',
      cause: /needs votes/,
      change: world => world.restart({ approvers: ['team-b'] }),
    },
  ])('goes stale if $name', async ({ cause, change }) => {
    const world = await startWorld(databaseId);
    const { id, plan } = await world.as('developer').createRequest(order());
    await change(world);
    await world.as('platform-1').approve(id, plan);
    expect((await world.reaches(id, 'stale')).message).toMatch(cause);
    expect(world.tasks).toEqual([]);
  });

  it('goes stale if the plan is no longer the approved one', async () => {
    const world = await startWorld(databaseId);
    const { id, plan } = await world.as('developer').createRequest(order());
    const tampered = {
      ...plan,
      intent: { ...plan.intent, environment: 'staging' },
    };
    await world.knex('requests').update({ plan: JSON.stringify(tampered) });
    await world.as('platform-1').approve(id, plan);
    expect((await world.reaches(id, 'stale')).message).toMatch(
      /other than what was approved/,
    );
  });

  it('only waits while the target is down', async () => {
    const world = await startWorld(databaseId);
    const { id, plan } = await world.as('developer').createRequest(order());
    world.garden.setFaults({ status: 503 });
    await world.as('platform-1').approve(id, plan);
    await eventually(async () =>
      expect(await world.as('developer').getRequest(id)).toMatchObject({
        state: 'approved',
        message: expect.stringContaining('Paused'),
      }),
    );

    world.garden.setFaults({});
    await world.runSteps(id);
    expect((await world.reaches(id, 'succeeded')).message).toBeUndefined();
  });

  it('holds no slot while it cannot be planned, and says so once', async () => {
    const world = await startWorld(databaseId);
    const { id, plan } = await world.as('developer').createRequest(order());
    await world.restart({ targets: { garden: { readOnly: true } } });
    await world.as('platform-1').approve(id, plan);
    const standsAside = () =>
      eventually(async () =>
        expect(await world.knex('runs').first()).toMatchObject({
          turn: 'aside',
        }),
      );
    await standsAside();
    await world.knex('runs').update({ turn: 'waiting' });
    await standsAside();

    const { message, timeline } = await world.reaches(id, 'approved');
    expect(message).toMatch(/^Waiting to start.*read-only/);
    expect(
      timeline.filter(({ event }) => event === 'request.delayed'),
    ).toHaveLength(1);
  });

  it('pauses a run whose task is silent while the target is down', async () => {
    const world = await startWorld(databaseId);
    const id = await world.approved();
    await world.runStep(id, verify.id);
    world.garden.setFaults({ down: true });
    await eventually(async () =>
      expect(await world.as('developer').getRequest(id)).toMatchObject({
        state: 'running',
        message: expect.stringContaining('Paused'),
      }),
    );
    expect(await world.knex('runs').first()).toMatchObject({
      turn: 'aside',
      launches_without_progress: 0,
    });
  });

  it('relaunches a silent task on another replica, and hears only the new one', async () => {
    const world = await startWorld(databaseId);
    const id = await world.approved();
    await world.runStep(id, verify.id);
    await world.restart();
    await eventually(() => expect(world.tasks).toHaveLength(2));
    await world.runSteps(id);

    await expect(
      world.replica
        .asPlugin('scaffolder')
        .advanceStep(id, apply.id, { taskId: 'task-1' }),
    ).rejects.toMatchObject({ statusCode: 403 });
    const { timeline } = await world.reaches(id, 'succeeded');
    expect(
      timeline.filter(entry => entry.event === 'step.succeeded'),
    ).toHaveLength(2);
    expect(await world.shoots()).toHaveLength(1);
  });

  it('launches again when no worker takes the task, without waiting for a lease', async () => {
    const world = await startWorld(databaseId, {
      cluster: { timing: { lease: '1h' } },
    });
    const id = await world.approved();
    await eventually(() => (world.tasks[0].status = 'open'));
    await eventually(() => expect(world.tasks).toHaveLength(2));
    await world.runSteps(id);
    await world.reaches(id, 'succeeded');
  });

  it('launches once although two replicas look for work', async () => {
    const world = await startWorld(databaseId);
    await world.addReplica();
    await world.carryOut();
    expect(world.tasks).toHaveLength(1);
  });

  it('gives up after five relaunches without progress', async () => {
    const world = await startWorld(databaseId, {
      cluster: { timing: { lease: '250ms' } },
    });
    const id = await world.approved();
    expect((await world.reaches(id, 'failed')).message).toMatch(/6 times/);
    expect(world.tasks).toHaveLength(6);
  });

  it('fails with the cause if the template can never be launched', async () => {
    const world = await startWorld(databaseId, {
      cluster: { timing: { lease: '250ms' } },
    });
    world.scaffolder.scaffold.mockRejectedValue(new Error('404 Not Found'));
    expect(
      (await world.reaches(await world.approved(), 'failed')).message,
    ).toContain('404 Not Found');
  });

  it('launches again if the template is not there yet', async () => {
    const world = await startWorld(databaseId);
    world.scaffolder.scaffold.mockRejectedValueOnce(new Error('404 Not Found'));
    expect(
      (await world.carryOut()).timeline.map(entry => entry.event),
    ).toContain('run.unlaunched');
  });

  it('fails with a task that ended failed, frees the name, and retries only the newest request', async () => {
    const world = await startWorld(databaseId);
    const id = await world.approved();
    await eventually(() => (world.tasks[0].status = 'failed'));
    expect((await world.reaches(id, 'failed')).message).toContain('task-1');
    expect(await world.as('developer').listClusters()).toMatchObject({
      totalItems: 0,
    });

    await world.carryOut();
    await expect(world.as('developer').retry(id)).rejects.toMatchObject({
      statusCode: 409,
    });
  });

  it('launches once more if a task completes with steps undone, and then fails', async () => {
    const world = await startWorld(databaseId);
    const id = await world.approved();
    await eventually(() => (world.tasks[0].status = 'completed'));
    await eventually(() => (world.tasks[1].status = 'completed'));

    expect((await world.reaches(id, 'failed')).message).toContain('task-2');
    expect(world.tasks).toHaveLength(2);
  });

  it("fails on a stranger's Shoot that came after the last plan, and leaves it alone", async () => {
    const world = await startWorld(databaseId);
    const id = await world.approved();
    await world.runStep(id, verify.id);
    await world.createShoot('shop');
    expect(await world.runStep(id, apply.id)).toMatchObject({
      state: 'failed',
    });

    await world.clusterBecomes({
      managed: false,
      owner: 'group:default/platform',
    });
    await expect(world.as('developer').retry(id)).rejects.toMatchObject({
      statusCode: 409,
    });
    expect(JSON.stringify(await world.shoots())).not.toContain('slipway.io');
  });

  it("fails on Gardener's final error, and succeeds on a retry without a new vote", async () => {
    const world = await startWorld(databaseId);
    world.garden.setFaults({
      failShoots: { shop: 'ERR_INFRA_QUOTA_EXCEEDED' },
    });
    const id = await world.approved();
    await world.runSteps(id);
    expect((await world.reaches(id, 'failed')).message).toMatch(/quota/i);

    world.garden.setFaults({});
    await expect(world.as('other-developer').retry(id)).rejects.toMatchObject({
      statusCode: 403,
    });
    await world.as('developer').retry(id);
    await world.runSteps(id);
    expect((await world.reaches(id, 'succeeded')).votes).toHaveLength(1);
  });

  it('fails at the deadline', async () => {
    const world = await startWorld(databaseId, {
      garden: { reconcile: false },
      cluster: { timing: { converge: '300ms' } },
    });
    const id = await world.approved();
    await world.runSteps(id);
    expect((await world.reaches(id, 'failed')).message).toMatch(/in time/);
  });

  it('rides out a passing fault within a step', async () => {
    const world = await startWorld(databaseId, {
      cluster: { timing: { poll: '200ms' } },
    });
    const id = await world.approved();
    await world.runStep(id, verify.id);
    world.garden.setFaults({ status: 503 });
    const applying = world.runStep(id, apply.id);
    await eventually(async () =>
      expect(
        (await world.as('developer').getRequest(id)).steps[1].log.at(-1)?.level,
      ).toBe('warn'),
    );
    world.garden.setFaults({});
    expect(await applying).toMatchObject({ state: 'succeeded' });
  });

  it('keeps the owner and end date of a cluster whose write lands after a cancel, and no row for one that does not', async () => {
    const world = await startWorld(databaseId, {
      cluster: { timing: { poll: '200ms', lease: '6s' } },
    });
    const expiresAt = '2099-01-01T00:00:00.000Z';
    const ids = [
      await world.approved(order({ expiresAt })),
      await world.approved(order({ name: 'till' })),
    ];
    for (const id of ids) {
      await world.runStep(id, verify.id);
      world.garden.setFaults({ status: 503 });
      const applying = world.runStep(id, apply.id);
      await eventually(async () =>
        expect(
          (await world.as('developer').getRequest(id)).steps[1].state,
        ).toBe('running'),
      );
      await world.as('developer').cancel(id);
      world.garden.setFaults({});
      await applying;
    }

    const { cluster_id: mark } = await world
      .knex('requests')
      .where({ id: ids[0] })
      .first();
    const header = world.shootHeader('shop');
    const metadata = {
      ...header.metadata,
      annotations: { 'slipway.io/cluster-id': mark },
    };
    await world.kubernetes.create({ ...header, ...shootSpec(), metadata });
    await world.clusterBecomes({
      managed: true,
      owner: 'group:default/team-a',
      expiresAt,
      status: { phase: 'ready' },
    });
    await world.knex('requests').update({ updated_at: 0 });
    await eventually(async () =>
      expect(await world.knex('clusters').pluck('name')).toEqual(['shop']),
    );
  });

  it('stops a step in the middle when the request is cancelled', async () => {
    const world = await startWorld(databaseId, {
      cluster: { timing: { poll: '200ms' } },
    });
    const id = await world.approved();
    await world.runStep(id, verify.id);
    world.garden.setFaults({ status: 503 });
    const applying = world.runStep(id, apply.id);
    await eventually(async () =>
      expect((await world.as('developer').getRequest(id)).steps[1].state).toBe(
        'running',
      ),
    );

    expect(await world.as('developer').cancel(id)).toMatchObject({
      state: 'cancelled',
      steps: [{ state: 'succeeded' }, { state: 'cancelled' }],
    });
    world.garden.setFaults({});
    expect(await applying).toMatchObject({ state: 'cancelled' });
    await world.carryOut(order({ name: 'till' }));
    expect((await world.shoots()).map(shoot => shoot.metadata.name)).toEqual([
      'till',
    ]);
  });
});
