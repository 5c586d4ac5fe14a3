import { createMockDirectory } from '@backstage/backend-test-utils';
import { gardenerSteps } from '@slipway/plugin-cluster-common/internal';
import { startGarden } from '@slipway/sandbox';
import { mapValues } from 'lodash';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { order, startWorld } from '../__testUtils__/startWorld';
import { gardenerProvider } from '../providers/gardener';
import type { Connection } from '../providers/provider';

const folder = createMockDirectory();
const { connect } = gardenerProvider;

/** Once stuck, the target `slow` answers no plan or step, and its watch stands still, until it is let go. */
function stageSlowTarget() {
  const held: string[] = [];
  let barrier: Promise<void> | undefined;
  let letGo = () => {};
  const holding =
    <Input, Result>(
      call: (input: Input) => Promise<Result>,
      label: (input: Input) => string,
    ) =>
    async (input: Input) => {
      if (barrier) held.push(label(input));
      await barrier;
      return call(input);
    };
  const slowed = (connection: Connection): Connection => ({
    ...connection,
    plan: holding(
      connection.plan,
      ({ intent }) => `${intent.operation} ${intent.name}`,
    ),
    steps: mapValues(connection.steps, step =>
      holding(step, ({ plan }) => `step ${plan.intent.name}`),
    ),
    async *observe(signal) {
      for await (const event of connection.observe(signal)) {
        await barrier;
        yield event;
      }
    },
  });
  jest
    .spyOn(gardenerProvider, 'connect')
    .mockImplementation((config, options) =>
      config.kubeconfig === folder.resolve('slow')
        ? slowed(connect(config, options))
        : connect(config, options),
    );
  return {
    held,
    stick() {
      barrier = new Promise(resolve => (letGo = resolve));
    },
    letGo() {
      barrier = undefined;
      letGo();
    },
  };
}

afterEach(() => jest.restoreAllMocks());

describe.each(databases.eachSupportedId())('isolation on %s', databaseId => {
  it('plans, runs, observes and expires on one target while another hangs and a third is down', async () => {
    const slow = stageSlowTarget();
    const [slowGarden, deadGarden] = await Promise.all(
      [1, 2].map(() => startGarden({ generation: 'v1.107', operationMs: 50 })),
    );
    folder.setContent({
      slow: slowGarden.kubeconfig(),
      dead: deadGarden.kubeconfig(),
    });
    const targets = mapValues({ slow: 0, dead: 0 }, (_, name) => ({
      provider: 'gardener',
      kubeconfig: folder.resolve(name),
    }));
    try {
      const world = await startWorld(databaseId, {
        // No lease runs out within the test, so nothing here gets on by a time-out.
        cluster: { maxRuns: 4, targets, timing: { lease: '1h' } },
      });
      const developer = world.as('developer');
      const file = (target: string, name: string) =>
        developer.createRequest(order({ target, name }));
      const expiresAt = '2099-01-01T00:00:00.000Z';
      await Promise.all(
        ['x', 'y', 'z'].map(name =>
          world.carryOut(order({ target: 'slow', name, expiresAt })),
        ),
      );
      const stepping = await world.approved(
        order({ target: 'slow', name: 'a' }),
      );
      await world.runStep(stepping, gardenerSteps.verify.id);
      const queued = [];
      for (const name of ['b', 'c', 'd', 'e']) {
        queued.push(await file('slow', name), await file('dead', name));
      }
      const endAll = () =>
        world
          .knex('expiries')
          .where('expires_at', '>', 1)
          .update({ expires_at: 1, reminded_at: 1 });

      slow.stick();
      deadGarden.setFaults({ status: 503, retryAfter: '600' });
      deadGarden.dropWatches();
      await world.replica
        .asPlugin('scaffolder')
        .advanceStep(stepping, gardenerSteps.apply.id, {
          taskId: world.tasks.at(-1)!.id,
        });
      for (const { id, plan } of queued) {
        await world.as('platform-1').approve(id, plan);
      }
      await endAll();
      const planning = developer.plan(order({ target: 'slow', name: 'f' }));
      const stuck = [
        'create b',
        'create f',
        expect.stringMatching(/^delete/),
        expect.stringMatching(/^delete/),
        'step a',
      ];
      await eventually(() => expect([...slow.held].sort()).toEqual(stuck));

      await world.carryOut(order({ expiresAt }));
      await endAll();
      const deletion = await eventually(
        async () =>
          (
            await world
              .knex('requests')
              .where({ target: 'garden', requester: 'slipway' })
              .first()
          ).id,
      );
      await world.runSteps(deletion);
      await world.reaches(deletion, 'succeeded');
      expect(world.titlesSentTo('group:default/team-a')).toContainEqual(
        expect.stringContaining('garden/shop'),
      );

      expect([...slow.held].sort()).toEqual(stuck);
      const [slowOne, deadOne] = queued.slice(-2);
      await eventually(async () =>
        expect([
          (await developer.getRequest(slowOne.id)).message,
          (await developer.getRequest(deadOne.id)).message,
        ]).toEqual([
          'Waiting for its turn. At most 4 requests run at a time, and 2 on one target.',
          expect.stringMatching(/^Paused/),
        ]),
      );
      slow.letGo();
      await planning;
      await world.runSteps(stepping);
      await world.reaches(stepping, 'succeeded');
      await world.replica.stop();
    } finally {
      slow.letGo();
      await Promise.all([slowGarden.stop(), deadGarden.stop()]);
    }
  });

  it('goes from the vote to the Shoot and on to the next in line without a poll', async () => {
    const world = await startWorld(databaseId, {
      cluster: { maxRuns: 1, timing: { lease: '1h', poll: '1h' } },
    });
    const ids = await Promise.all(
      ['a', 'b', 'c'].map(name => world.approved(order({ name }))),
    );
    for (const index of ids.keys()) {
      const task = await eventually(() => world.tasks[index].values);
      await world.runSteps(task.requestId);
    }
    expect(await world.shoots()).toHaveLength(3);
  });
});
