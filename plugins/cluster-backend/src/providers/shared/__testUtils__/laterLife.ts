/* eslint-disable jest/no-export -- The conformance suite runs these. */
import type { JsonObject } from '@backstage/types';
import { type Intent, patchUndoing } from '@slipway/plugin-cluster-common';
import type { Connection, Observation, Provider } from '../../provider';
import type { ConformanceTarget } from './conformance';
import {
  cancelAtEachLog,
  converge,
  listClusters,
  planIntent,
  planOf,
  runSteps,
  stepContext,
} from './drive';

type Operation = Intent['operation'];

/** The part of the conformance suite that starts from a running cluster. */
export function describeLaterLife(
  provider: Provider<any>,
  connect: (readOnly?: boolean) => Connection,
  target: () => ConformanceTarget,
) {
  const stepsOf = (operation: Operation) =>
    provider.declaration.operations[operation]!.map(({ id }) => id);
  let cluster: Observation;
  let approved: JsonObject;

  async function run(
    context: ReturnType<typeof stepContext>,
    previous = approved,
  ) {
    const { plan } = context;
    const results = await runSteps(
      connect(),
      stepsOf(plan.intent.operation),
      context,
    );
    const { verdict, observation } = await converge(connect(), plan, results);
    expect(verdict).toEqual({ state: 'succeeded' });
    return {
      observation,
      expected: connect().approvedSpec({ plan, results, previous }),
    };
  }
  const create = async (name: string) =>
    run(stepContext(await planOf(connect(), name, target().spec)), {});
  const planFor = (operation: Operation, more: Partial<Intent> = {}) =>
    planIntent(
      connect(),
      {
        operation,
        name: 'sample',
        ...(operation === 'update' && { patch: target().patch as JsonObject }),
        ...(operation === 'operate' && { action: target().action }),
        ...more,
      },
      { externalId: cluster.externalId },
    );
  async function untilGone() {
    for await (const event of connect().observe(new AbortController().signal)) {
      const left = event.type !== 'seen' && (await listClusters(connect()));
      if (left && left.every(({ name }) => name !== 'sample')) return left;
    }
    throw new Error('The observation ended');
  }

  describe('with a running cluster', () => {
    beforeEach(async () => {
      ({ observation: cluster, expected: approved } = await create('sample'));
    });

    it('sees no drift in it, and plans its own spec to no change', async () => {
      expect(
        connect().compare({ expected: approved, observation: cluster }),
      ).toEqual([]);
      expect(await planFor('update', { patch: cluster.spec })).toMatchObject({
        changes: [],
        findings: [],
      });
    });

    it('foretells its spec and size in every plan, and brings in no reference', async () => {
      for (const operation of [
        'delete',
        'adopt',
        'operate',
        'update',
      ] as const) {
        const plan = await planFor(operation);
        expect(plan.references ?? []).toEqual([]);
        expect(plan.spec).toEqual(
          connect().approvedSpec({ plan, results: {}, previous: cluster.spec }),
        );
        expect(plan.size?.cpus).toBeDefined();
      }
      const update = await planFor('update');
      const { observation } = await run(stepContext(update));
      expect(observation.spec).toEqual(update.spec);
      expect(observation.status.size).toEqual(update.size);
    });

    it('exports files that read back to its spec', async () => {
      const { formats } = connect().write(cluster);
      expect(formats.length).toBeGreaterThan(0);
      for (const { files } of formats) {
        const read = await provider.read(
          files.map(file => file.content).join('\n'),
        );
        expect(read?.items).toEqual([{ name: 'sample', spec: cluster.spec }]);
      }
    });

    it('sees a change that was not approved as drift, and puts it back', async () => {
      const { observation } = await run(stepContext(await planFor('update')));
      const drift = connect().compare({ expected: approved, observation });
      expect(drift.map(({ doneBy }) => doneBy)).toEqual([undefined]);

      const undo = await planFor('update', { patch: patchUndoing(drift) });
      const undone = await run(stepContext(undo));
      expect(undone.observation.spec).toEqual(cluster.spec);
    });

    it('deletes it, twice over, and touches no other', async () => {
      const other = await create('other');
      const context = stepContext(await planFor('delete'));
      await runSteps(connect(), stepsOf('delete'), context);
      await runSteps(connect(), stepsOf('delete'), context);
      expect(await untilGone()).toEqual([other.observation]);
      await runSteps(connect(), stepsOf('delete'), context);
      expect(await listClusters(connect())).toEqual([other.observation]);
    });

    it('leaves a later cluster of its name alone', async () => {
      const operations = ['update', 'operate', 'adopt', 'delete'] as const;
      const plans = await Promise.all(operations.map(each => planFor(each)));
      await runSteps(connect(), stepsOf('delete'), stepContext(plans[3]));
      await untilGone();
      await create('sample');

      const before = await target().snapshot();
      const outcomes = await Promise.allSettled(
        plans.map(plan =>
          runSteps(
            connect(),
            stepsOf(plan.intent.operation),
            stepContext(plan),
          ),
        ),
      );
      expect(outcomes.map(({ status }) => status)).toEqual([
        'rejected',
        'rejected',
        'rejected',
        'fulfilled',
      ]);
      expect(await target().snapshot()).toEqual(before);
      expect((await planFor('update')).findings).toMatchObject([
        { severity: 'error' },
      ]);
    });

    it.each(['update', 'operate', 'adopt'] as const)(
      'runs %s to no drift, and writes nothing when it is repeated',
      async operation => {
        const context = stepContext(await planFor(operation));
        const first = await run(context);
        const after = await target().snapshot();
        const second = await run(context);

        expect(await target().snapshot()).toEqual(after);
        expect([first, second].flatMap(connect().compare)).toEqual([]);
        const shown = JSON.stringify([context, first]);
        expect(target().secrets.filter(each => shown.includes(each))).toEqual(
          [],
        );
      },
    );

    describe.each(['update', 'operate', 'adopt', 'delete'] as const)(
      '%s',
      operation => {
        it('plans the same from the pinned intent, and writes nothing by planning or when read-only', async () => {
          const before = await target().snapshot();
          const plan = await planFor(operation);
          expect(
            plan.findings.filter(each => each.severity === 'error'),
          ).toEqual([]);
          expect(plan.changes.length).toBeGreaterThan(0);
          expect(await planFor(operation, plan.intent)).toEqual(plan);
          await expect(
            runSteps(connect(true), stepsOf(operation), stepContext(plan)),
          ).rejects.toThrow(/read-only/);
          expect(await target().snapshot()).toEqual(before);
        });

        it('stops at whichever log throws, and can then be run again', async () => {
          const before = await target().snapshot();
          await cancelAtEachLog(
            stepContext(await planFor(operation)),
            context => runSteps(connect(), stepsOf(operation), context),
            target().snapshot,
          );
          expect(await target().snapshot()).not.toEqual(before);
        });
      },
    );
  });
}
