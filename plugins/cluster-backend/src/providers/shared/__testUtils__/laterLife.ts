/* eslint-disable jest/no-export -- The conformance suite runs these. */
import type { JsonObject } from '@backstage/types';
import {
  type Intent,
  patchUndoing,
  type Plan,
} from '@slipway/plugin-cluster-common';
import type { Connection, Observation, Provider } from '../../provider';
import type { ConformanceTarget } from './conformance';
import {
  cancelAtEachLog,
  converge,
  listClusters,
  planIntent,
  planOf,
  runSteps,
  untilGone,
} from './drive';
import type { MemoryRecords, TestContext } from './memoryRecords';

type Operation = Intent['operation'];

/** The part of the conformance suite that starts from a running cluster. */
export function describeLaterLife(
  provider: Provider<any>,
  connect: (readOnly?: boolean) => Connection,
  target: () => ConformanceTarget,
  records: () => MemoryRecords,
  onlyAfterFailure: Operation[],
) {
  const { operations, stateFile } = provider.declaration;
  /** Else Slipway's own records are all there is of a spec, so it cannot drift, and adopting takes a file. */
  const discovers = !stateFile;
  const changing = (['update', 'operate', 'adopt'] as const).filter(
    operation =>
      operations[operation] &&
      !onlyAfterFailure.includes(operation) &&
      (discovers || operation !== 'adopt'),
  );
  const stepContext = (plan: Plan) => records().begin(plan);
  const stepsOf = (operation: Operation) =>
    operations[operation]!.map(({ id }) => id);
  let cluster: Observation;
  let approved: JsonObject;

  async function run(context: TestContext, previous = approved) {
    const { plan } = context;
    const results = await runSteps(
      connect(),
      stepsOf(plan.intent.operation),
      context,
    );
    const expected = connect().approvedSpec({ plan, results, previous });
    context.cluster.spec = expected;
    await target().afterSteps?.(context);
    const { verdict, observation } = await converge(connect(), plan, results);
    expect(verdict).toEqual({ state: 'succeeded' });
    return { observation, expected };
  }
  const create = async (name: string, spec = target().spec) =>
    run(stepContext(await planOf(connect(), name, spec)), {});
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
      {
        id: operation === 'adopt' ? undefined : cluster.mark,
        externalId: cluster.externalId,
      },
    );
  async function remove(context: TestContext) {
    await runSteps(connect(), stepsOf('delete'), context);
    await target().afterSteps?.(context);
    return untilGone(connect(), 'sample');
  }

  describe('with a running cluster', () => {
    beforeEach(async () => {
      ({ observation: cluster, expected: approved } = await create('sample'));
    });

    it('sees no drift in it, plans its own spec to no change, and refuses an upgrade to nowhere', async () => {
      expect(
        connect().compare({ expected: approved, observation: cluster }),
      ).toEqual([]);
      const { changes, findings } = await planFor('update', {
        patch: cluster.spec,
      });
      expect([changes, findings]).toEqual([[], []]);

      // A provider takes a campaign's upgrade in a place that its rules look at, or not at all.
      const upgradeTo = (version: string) =>
        connect().amend?.({ kind: 'upgrade', version }, cluster.spec);
      const beyond = upgradeTo('1.99');
      if (!beyond) return;
      expect(upgradeTo('1.2')).toEqual({
        state: 'unchanged',
        message: expect.stringMatching(/Kubernetes v?1\.\d\d\.\d/),
      });
      if (!('patch' in beyond)) return;
      const refused = await planFor('update', beyond);
      expect(refused.findings).toContainEqual(
        expect.objectContaining({
          severity: 'error',
          code: expect.stringMatching(/^version-/),
        }),
      );
    });

    it('foretells its spec and size in every plan, and brings in no reference', async () => {
      for (const operation of ['delete', ...changing] as const) {
        const plan = await planFor(operation);
        expect(plan.references ?? []).toEqual([]);
        expect(plan.spec).toEqual(
          connect().approvedSpec({ plan, results: {}, previous: cluster.spec }),
        );
        expect(
          plan.size?.[target().countsNodesOnly ? 'nodes' : 'cpus'],
        ).toBeDefined();
      }
      const update = await planFor('update');
      const { observation } = await run(stepContext(update));
      expect(observation.spec).toEqual(update.spec);
      expect(observation.status.size).toEqual(update.size);
    });

    it('exports files that read back to its spec', async () => {
      const item = { name: 'sample', spec: cluster.spec };
      const { formats } = connect().write(item);
      expect(formats.length).toBeGreaterThan(0);
      for (const { files } of formats) {
        const read = await provider.read(
          files.map(file => file.content).join('\n'),
        );
        expect(read?.items).toEqual([target().portable?.(item) ?? item]);
      }
    });

    it('tells a changed spec from the one before, and puts it back', async () => {
      const { observation } = await run(stepContext(await planFor('update')));
      const drift = connect().compare({ expected: approved, observation });
      expect(drift.map(({ doneBy }) => doneBy)).toEqual([undefined]);

      const undo = await planFor('update', { patch: patchUndoing(drift) });
      const undone = await run(stepContext(undo), observation.spec);
      expect(undone.observation.spec).toEqual(cluster.spec);
    });

    it('deletes it, twice over, and touches no other', async () => {
      const other = await create('other', target().otherSpec);
      const context = stepContext(await planFor('delete'));
      await runSteps(connect(), stepsOf('delete'), context);
      expect(await remove(context)).toEqual([other.observation]);
      await runSteps(connect(), stepsOf('delete'), context);
      expect(await listClusters(connect())).toEqual([other.observation]);
    });

    it('leaves a later cluster of its name alone', async () => {
      const plans = await Promise.all(
        [...changing, 'delete' as const].map(each => planFor(each)),
      );
      const contexts = plans.map(stepContext);
      await remove(stepContext(plans.at(-1)!));
      records().clusters.delete('sample');
      await create('sample');

      const before = await target().snapshot();
      const outcomes = await Promise.allSettled(
        contexts.map(context =>
          runSteps(connect(), stepsOf(context.plan.intent.operation), context),
        ),
      );
      expect(outcomes.map(({ status }) => status)).toEqual([
        ...changing.map(() => 'rejected'),
        'fulfilled',
      ]);
      expect(await target().snapshot()).toEqual(before);
      expect((await planFor('update')).findings).toMatchObject([
        { severity: 'error' },
      ]);
    });

    it.each(changing)(
      'runs %s to no drift, and writes nothing when it is repeated',
      async operation => {
        const context = stepContext(await planFor(operation));
        const first = await run(context);
        const after = await target().snapshot();
        const second = await run(context);

        expect(await target().snapshot()).toEqual(after);
        expect([first, second].flatMap(connect().compare)).toEqual([]);
        const shown = JSON.stringify([
          context.plan,
          context.lines,
          [...context.ledger],
          first,
        ]);
        expect(target().secrets.filter(each => shown.includes(each))).toEqual(
          [],
        );
      },
    );

    describe.each([...changing, 'delete' as const])('%s', operation => {
      it('plans the same from the pinned intent, and writes nothing by planning or when read-only', async () => {
        const before = await target().snapshot();
        const plan = await planFor(operation);
        expect(plan.findings.filter(each => each.severity === 'error')).toEqual(
          [],
        );
        expect(plan.changes.length).toBeGreaterThan(0);
        expect(await planFor(operation, plan.intent)).toEqual(plan);
        await expect(
          runSteps(connect(true), stepsOf(operation), stepContext(plan)),
        ).rejects.toThrow(/read-only/);
        expect(await target().snapshot()).toEqual(before);
      });

      it('stops at whichever log throws, and can then be run again', async () => {
        const started = stepContext(await planFor(operation));
        const isInLedger = operation === 'adopt' && target().marksInLedger;
        const snapshot = async () => [
          ...(await target().snapshot()),
          ...(isInLedger ? started.ledger : []),
        ];
        const before = await snapshot();
        await cancelAtEachLog(
          started,
          context => runSteps(connect(), stepsOf(operation), context),
          snapshot,
          target().isOutput,
        );
        expect(await snapshot()).not.toEqual(before);
      });
    });
  });
}
