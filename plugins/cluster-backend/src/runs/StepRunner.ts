import type { LoggerService } from '@backstage/backend-plugin-api';
import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type { LogLine, Plan } from '@slipway/plugin-cluster-common';
import type { Jobs } from '../background/Jobs';
import type { Timing } from '../config/readSettings';
import { retryPassingFaults } from '../connectors/retry';
import { TargetUnavailableError } from '../connectors/TargetUnavailableError';
import type { Database, Transaction } from '../database/Database';
import { explainError } from '../database/explainError';
import type { Lease, Leases } from '../database/Leases';
import { forgetMade, readLedger, recordMade } from '../inventory/ledger';
import type { RunMetrics } from '../metrics/RunMetrics';
import { lockRequest, type StoredRequest } from '../requests/requestStore';
import { moveRequest, noteOnRequest } from '../requests/stateMachine';
import { readVotes } from '../requests/voteStore';
import type { SecretStore } from '../secrets/SecretStore';
import type { Targets } from '../targets/Targets';
import { completeRun } from './completeRun';
import { findRun, noteProgress } from './runStore';
import {
  appendLog,
  finishStep,
  forgetStep,
  isDone,
  readSteps,
  startStep,
  stepLeaseName,
  type StepRef,
} from './stepStore';
import { pauseAndBackOff, resume } from './waiting';

type PlannedStep = Plan['steps'][number];

/** Each try takes a task, so a target that is up but keeps refusing gets only so many. */
const maxTries = 8;

/** Most steps end within this, and their action then needs no second call. */
const quickStepMs = 500;

/** Runs a step under a lease, apart from the HTTP call that asked for it. */
export class StepRunner {
  constructor(
    private readonly deps: {
      database: Database;
      leases: Leases;
      targets: Targets;
      secrets: SecretStore;
      jobs: Jobs;
      runMetrics: RunMetrics;
      timing: Timing;
      logger: LoggerService;
    },
  ) {}

  /** Starts nothing while any replica is running a step of the request. Waits a moment for the step to end. */
  async advance(ref: StepRef): Promise<void> {
    const { jobs, leases, timing } = this.deps;
    const name = stepLeaseName(ref.requestId);
    jobs.start(name, signal =>
      leases.hold(name, { signal }, lease => this.run(lease, ref)),
    );
    await jobs.waitFor(name, Math.min(quickStepMs, timing.leaseMs / 4));
  }

  private async run(lease: Lease, ref: StepRef): Promise<void> {
    const request = await this.whileRunning(lease, ref, async (tx, locked) => {
      if (
        (await findRun(tx.db, ref.requestId))?.turn !== 'holding' ||
        isDone((await readSteps(tx.db, ref.requestId)).get(ref.stepId))
      ) {
        return undefined;
      }
      await startStep(tx.db, ref);
      tx.announce('requests');
      return locked;
    });
    if (!request) {
      return;
    }

    const step = request.plan.steps.find(planned => planned.id === ref.stepId)!;
    try {
      const result = step.needed
        ? await this.performTimed(lease, request, ref)
        : undefined;
      await this.whileRunning(lease, ref, (tx, locked) =>
        this.finish(tx, locked, step, result),
      );
    } catch (error) {
      // An interrupted step has not failed: whoever holds the lease next runs it again.
      if (!lease.signal.aborted) {
        await this.whileRunning(lease, ref, (tx, locked) =>
          error instanceof TargetUnavailableError
            ? this.pause(tx, locked, step, error)
            : this.fail(
                tx,
                locked,
                step,
                explainError(error, this.deps.logger),
              ),
        );
      }
    }
  }

  private async performTimed(
    lease: Lease,
    request: StoredRequest,
    ref: StepRef,
  ): Promise<JsonObject | undefined> {
    const record = this.deps.runMetrics.timeStep(request.target, ref.stepId);
    try {
      const result = await this.perform(lease, request, ref);
      record('succeeded');
      return result;
    } catch (error) {
      const outcome =
        error instanceof TargetUnavailableError ? 'unavailable' : 'failed';
      record(lease.signal.aborted ? 'interrupted' : outcome);
      throw error;
    }
  }

  private async perform(
    lease: Lease,
    request: StoredRequest,
    ref: StepRef,
  ): Promise<JsonObject | undefined> {
    const { database, targets, timing } = this.deps;
    const { clusterId, plan } = request;
    const { connection } = targets.getWritable(request.target);
    if (connection.place !== plan.place) {
      throw new ConflictError(
        `The plan was approved for ${plan.place}, and the target now points elsewhere.`,
      );
    }
    const step = connection.steps[ref.stepId];
    const approvers = request.emergency
      ? [request.emergency.by]
      : (await readVotes(database.db, request.id)).map(vote => vote.voter);
    const log = (level: LogLine['level'], message: string): Promise<void> =>
      this.whileRunning(lease, ref, async tx => {
        await appendLog(tx.db, ref, level, message);
        tx.announce('requests');
      });

    const result = await retryPassingFaults(
      async () => {
        // A cancel may have come during the pause, and the signal learns of it only at the next renewal.
        await database.transaction(lease.assertHeld);
        return step({
          clusterId,
          requestId: request.id,
          plan,
          requester: request.requester,
          approvers,
          signal: lease.signal,
          log: message => log('info', message),
          // Not fenced: a thing that was made belongs in the ledger, whoever holds the lease by now.
          record: made => recordMade(database.db, clusterId, made),
          forget: made => forgetMade(database.db, clusterId, made),
          readLedger: () => readLedger(database.db, clusterId),
          secrets: this.deps.secrets.of(clusterId),
        });
      },
      {
        signal: lease.signal,
        retries: 6,
        firstMs: timing.pollMs,
        longestMs: 2 * timing.leaseMs,
        patienceMs: 4 * timing.leaseMs,
        onRetry: fault => log('warn', `Trying again after: ${fault.message}`),
      },
    );
    return result ?? undefined;
  }

  private async finish(
    tx: Transaction,
    request: StoredRequest,
    step: PlannedStep,
    result?: JsonObject,
  ): Promise<void> {
    const state = step.needed ? 'succeeded' : 'skipped';
    await finishStep(
      tx.db,
      { requestId: request.id, stepId: step.id },
      { state, result },
    );
    await noteProgress(tx.db, request.id);
    await resume(tx, request);
    noteOnRequest(tx, request, `step.${state}`, {
      message: `${step.title}: ${state}.`,
      details: { step: step.id },
    });
    if (step.id === request.plan.steps.at(-1)?.id) {
      await completeRun(tx, request, this.deps);
    }
  }

  private async pause(
    tx: Transaction,
    request: StoredRequest,
    step: PlannedStep,
    fault: TargetUnavailableError,
  ): Promise<void> {
    const tries = ((await findRun(tx.db, request.id))?.failedTries ?? 0) + 1;
    if (tries >= maxTries) {
      await this.fail(
        tx,
        request,
        step,
        `The target turned away ${tries} tries in a row. ${fault.message}`,
      );
      return;
    }
    const ref = { requestId: request.id, stepId: step.id };
    await appendLog(tx.db, ref, 'warn', `Paused after: ${fault.message}`);
    await forgetStep(tx.db, ref);
    await pauseAndBackOff(tx, request, fault, this.deps.timing);
  }

  private async fail(
    tx: Transaction,
    request: StoredRequest,
    step: PlannedStep,
    cause: string,
  ): Promise<void> {
    const ref = { requestId: request.id, stepId: step.id };
    await appendLog(tx.db, ref, 'error', cause);
    await finishStep(tx.db, ref, { state: 'failed' });
    await moveRequest(tx, request, 'failed', {
      message: `"${step.title}" failed: ${cause}`,
      details: { step: step.id },
    });
  }

  private whileRunning<Result>(
    lease: Lease,
    { requestId }: StepRef,
    work: (tx: Transaction, request: StoredRequest) => Promise<Result>,
  ): Promise<Result | undefined> {
    return this.deps.database.transaction(async tx => {
      // The request before the lease, as a cancel takes them, so the two cannot deadlock.
      const request = await lockRequest(tx.db, requestId);
      await lease.assertHeld(tx);
      return request.state === 'running' ? work(tx, request) : undefined;
    });
  }
}
