/* eslint-disable jest/no-export -- Each provider's own test file runs this suite. */
import type { Operation, Plan } from '@slipway/plugin-cluster-common';
import { runTemplateName } from '@slipway/plugin-cluster-common/internal';
import { get, isEqual, sumBy } from 'lodash';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import type { Provider } from '../../provider';
import {
  cancelAtEachLog,
  converge,
  listClusters,
  planIntent,
  planOf,
  runSteps,
  untilGone,
} from './drive';
import { describeLaterLife } from './laterLife';
import {
  memoryRecords,
  type MemoryRecords,
  type TestContext,
} from './memoryRecords';

export interface ConformanceTarget {
  config: unknown;
  /** Credentials that must never come out. */
  secrets: string[];
  /** A valid spec that leaves open whatever the provider can pin. */
  spec: object;
  /** For a second cluster beside the first, where two cannot have the same spec. */
  otherSpec?: object;
  /** The names of the secrets and servers in that spec. */
  references: string[];
  /** Changes one value of that spec. */
  patch: object;
  /** An operation that a healthy cluster allows, if the provider has any. */
  action?: string;
  allowedServers?: string[];
  /** How many of the spec's machines are paid for and are no nodes, such as a Salt Master. */
  otherMachines?: number;
  /** Set if the provider knows nothing of its machines, so that a size is nodes alone. */
  countsNodesOnly?: boolean;
  /** The text to import, where a plan's first file alone does not hold the spec. */
  textOf?(files: Plan['files']): string;
  /** Set if the target has no place for a mark, so that an adoption writes only to the ledger. */
  marksInLedger?: boolean;
  /** What is kept of a cluster in its files, where they cannot carry all of it. */
  portable?(cluster: { name: string; spec: object }): object;
  /** Does what a person or another tool has to, once a request's steps are done. */
  afterSteps?(context: TestContext): Promise<void>;
  /** The same while a step is not ready. What the step asks to have confirmed is confirmed after it. */
  whileWaiting?: () => Promise<unknown>;
  /** What is in the target, not its history: it differs after any write, and is as before after a delete. */
  snapshot(): Promise<unknown[]>;
  /** Tells a running program's own lines, which do not come before its writes. */
  isOutput?: (line: string) => boolean;
  /** Of every service that the target names. */
  setDown(down: boolean): void;
  stop(): Promise<void>;
}

/** What every provider owes the core. `start` gives a new, empty target. */
export function describeConformance(
  title: string,
  provider: Provider<any>,
  start: () => Promise<ConformanceTarget>,
  /** Operations that only a failed cluster allows, and that the provider's own tests cover. */
  onlyAfterFailure: Operation[] = [],
) {
  const { id, operations } = provider.declaration;
  const stepIds = operations.create!.map(step => step.id);

  describe(`${title} conforms`, () => {
    let target: ConformanceTarget;
    let records: MemoryRecords;
    const connect = (readOnly = false) =>
      provider.connect(provider.configSchema.parse(target.config), {
        readOnly,
        allowedServers: target.allowedServers ?? [],
        records,
      });
    const plan = () => planOf(connect(), 'sample', target.spec);

    beforeEach(async () => {
      target = await start();
      records = memoryRecords(target.whileWaiting);
    });
    afterEach(() => target.stop());

    it('has run templates that name exactly its steps', () => {
      const folder = resolve(__dirname, '../../../../../../templates', id);
      const templates = readdirSync(folder)
        .filter(file => file.endsWith('-run.yaml'))
        .map(file => parse(readFileSync(resolve(folder, file), 'utf8')))
        .map(({ metadata, spec }) => [
          metadata.name,
          spec.steps.map((step: any) => step.action),
        ]);
      const declared = Object.entries(operations)
        .filter(([, steps]) => steps.length > 0)
        .map(([operation, steps]) => [
          runTemplateName(id, operation as keyof typeof operations),
          steps.map(step => step.id),
        ]);
      expect(Object.fromEntries(templates)).toEqual(
        Object.fromEntries(declared),
      );
      expect(new Set(Object.keys(connect().steps))).toEqual(
        new Set(
          Object.values(operations)
            .flat()
            .map(step => step.id),
        ),
      );
    });

    it('changes nothing by checking, offering and planning', async () => {
      const before = await target.snapshot();
      expect((await connect().check()).missingRights).toEqual([]);
      await connect().options();
      expect(
        (await plan()).findings.filter(each => each.severity === 'error'),
      ).toEqual([]);
      expect(await listClusters(connect())).toEqual([]);
      expect(await target.snapshot()).toEqual(before);
    });

    it('plans the same twice, and from the pinned intent', async () => {
      const first = await plan();
      expect(await plan()).toEqual(first);
      expect(await planOf(connect(), 'sample', first.intent.spec!)).toEqual(
        first,
      );
    });

    it('says what a spec is priced by, and what it refers to', async () => {
      const { intent, spec, size, references } = await plan();
      const { machines, awake } = provider.footprint(spec!);
      expect(spec).toEqual(intent.spec);
      expect(awake).toBe(1);
      expect({
        min: sumBy(machines, 'min') - (target.otherMachines ?? 0),
        max: sumBy(machines, 'max') - (target.otherMachines ?? 0),
      }).toEqual(size?.nodes);
      expect((references ?? []).map(({ name }) => name)).toEqual(
        target.references,
      );
      for (const { path, cidr } of provider.nodeRanges(spec!)) {
        expect(get(spec, path)).toBe(cidr);
      }
      expect(provider.footprint({ spec: 7 }).machines).toEqual([]);
      expect(provider.nodeRanges({ spec: 7 })).toEqual([]);
    });

    it('writes files that read back to the same spec', async () => {
      const { files, intent } = await plan();
      const read = await provider.read(
        target.textOf?.(files) ?? files[0].content,
      );
      const cluster = { name: 'sample', spec: intent.spec! };
      expect(read?.items).toEqual([target.portable?.(cluster) ?? cluster]);
    });

    it('makes a marked cluster that converges, and shows no secret', async () => {
      const context = records.begin(await plan());
      const results = await runSteps(connect(), stepIds, context);
      await target.afterSteps?.(context);
      const { verdict, observation } = await converge(
        connect(),
        context.plan,
        results,
      );

      expect(verdict).toEqual({ state: 'succeeded' });
      expect(observation).toMatchObject({
        mark: context.clusterId,
        status: { phase: 'ready' },
      });
      expect((await plan()).findings).toContainEqual(
        expect.objectContaining({ code: 'cluster-exists' }),
      );
      const shown = JSON.stringify([
        context.plan,
        context.lines,
        [...context.ledger],
        results,
        observation,
        await connect().check(),
        await connect().options(),
      ]);
      expect(target.secrets.filter(secret => shown.includes(secret))).toEqual(
        [],
      );
    });

    it.each(stepIds)(
      'makes nothing twice when %s is killed and rerun',
      async killed => {
        const context = records.begin(await plan());
        const die = () => Promise.reject(new Error('killed'));
        await runSteps(
          connect(),
          stepIds.slice(0, stepIds.indexOf(killed)),
          context,
        );
        await expect(
          connect().steps[killed]({ ...context, log: die, record: die }),
        ).rejects.toThrow('killed');

        await runSteps(connect(), stepIds, context);
        const ledger = new Set(context.ledger);
        await runSteps(connect(), stepIds, context);

        expect(ledger.size).toBeGreaterThan(0);
        expect(context.ledger).toEqual(ledger);
        expect(await listClusters(connect())).toHaveLength(1);
      },
    );

    it('stops at whichever log throws, and a delete then leaves nothing', async () => {
      const before = await target.snapshot();
      const context = records.begin(await plan());
      await cancelAtEachLog(
        context,
        async cancelling => {
          try {
            await runSteps(connect(), stepIds, cancelling);
          } finally {
            const isUntouched = isEqual(await target.snapshot(), before);
            expect(context.ledger.size === 0).toBe(isUntouched);
          }
        },
        target.snapshot,
        target.isOutput,
      );

      const [{ externalId }] = await listClusters(connect());
      const deletion = await planIntent(
        connect(),
        { operation: 'delete', name: 'sample' },
        { id: context.clusterId, externalId },
      );
      const deleting = records.begin(deletion);
      await runSteps(
        connect(),
        operations.delete!.map(step => step.id),
        deleting,
      );
      await target.afterSteps?.(deleting);
      await untilGone(connect(), 'sample');
      expect(await target.snapshot()).toEqual(before);
    });

    it("fails on a stranger's cluster of the same name, and leaves it alone", async () => {
      const stranger = records.begin(await plan());
      await runSteps(connect(), stepIds, stranger);
      const own = memoryRecords().begin(stranger.plan);

      await expect(runSteps(connect(), stepIds, own)).rejects.toThrow(
        /already exists/,
      );
      expect(own.ledger.size).toBe(0);
      expect(await listClusters(connect())).toMatchObject([
        { mark: stranger.clusterId },
      ]);
    });

    it.each([
      {
        name: 'once aborted',
        readOnly: false,
        signal: AbortSignal.abort(),
        cause: /abort/,
      },
      {
        name: 'when read-only',
        readOnly: true,
        signal: new AbortController().signal,
        cause: /read-only/,
      },
    ])('writes nothing $name', async ({ readOnly, signal, cause }) => {
      const before = await target.snapshot();
      const context = { ...records.begin(await plan()), signal };
      await expect(
        runSteps(connect(readOnly), stepIds, context),
      ).rejects.toThrow(cause);
      expect(await target.snapshot()).toEqual(before);
    });

    it('says from every method that a target is unavailable', async () => {
      const context = records.begin(await plan());
      target.setDown(true);
      for (const call of [
        () => connect().check(),
        () => connect().options(),
        () => listClusters(connect()),
        plan,
      ]) {
        await expect(call()).rejects.toBeInstanceOf(TargetUnavailableError);
      }
      for (const step of stepIds) {
        target.setDown(true);
        await expect(connect().steps[step](context)).rejects.toBeInstanceOf(
          TargetUnavailableError,
        );
        target.setDown(false);
        await connect().steps[step](context);
      }
    });

    describeLaterLife(
      provider,
      connect,
      () => target,
      () => records,
      onlyAfterFailure,
    );
  });
}
