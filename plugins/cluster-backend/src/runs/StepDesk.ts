import { ConflictError, NotAllowedError } from '@backstage/errors';
import type { StepProgress } from '@slipway/plugin-cluster-common';
import { omit, takeWhile } from 'lodash';
import { auditingRefusals } from '../audit/refusals';
import type { Timing } from '../config/readSettings';
import type { Database, Transaction } from '../database/Database';
import { getRequest, lockRequest } from '../requests/requestStore';
import { auditSubjectOf } from '../requests/stateMachine';
import type { Deferrals } from './Deferrals';
import { findRun, setDueIn } from './runStore';
import type { StepRunner } from './StepRunner';
import { isDone, readLog, readSteps, type StepRef } from './stepStore';
import { wasDeferred } from './waitStore';

interface Report extends StepRef {
  taskId: string;
  /** The last log line that the task has. */
  after?: number;
}

/** Where a task's actions report in. It checks the approval, the task, the order of the steps and their readiness. */
export class StepDesk {
  constructor(
    private readonly deps: {
      database: Database;
      runner: StepRunner;
      deferrals: Deferrals;
      timing: Timing;
    },
  ) {}

  async advance(report: Report): Promise<StepProgress> {
    const { database } = this.deps;
    const { requestId, stepId, taskId, after } = report;
    const attempt = {
      ...auditSubjectOf(await getRequest(database.db, requestId)),
      actor: `task:${taskId}`,
      action: `run ${stepId}`,
    };
    const { start, ...checked } = await auditingRefusals(
      database,
      attempt,
      () => database.transaction(tx => this.check(tx, report)),
    );
    const progress = start ? await this.run(report) : checked;
    const log = await readLog(database.db, requestId, after);
    return {
      ...progress,
      log: log
        .filter(line => line.stepId === stepId)
        .map(line => omit(line, 'stepId')),
    };
  }

  /** Any end but success is for the next report to find. */
  private async run(ref: StepRef): Promise<Omit<StepProgress, 'log'>> {
    const { database, runner } = this.deps;
    await runner.advance(ref);
    const step = (await readSteps(database.db, ref.requestId)).get(ref.stepId);
    return step && isDone(step)
      ? { state: step.state, result: step.result }
      : { state: 'running' };
  }

  private async check(
    tx: Transaction,
    { requestId, stepId, taskId }: Report,
  ): Promise<Omit<StepProgress, 'log'> & { start?: boolean }> {
    const { db } = tx;
    const request = await lockRequest(db, requestId);
    // Its remaining actions report in too, perhaps after the next task is launched.
    if (await wasDeferred(db, requestId, taskId)) {
      return { state: 'deferred' };
    }
    const run = await findRun(db, requestId);
    const active = request.state === 'running' && run?.turn === 'holding';
    if (active && run.taskId === undefined) {
      // A task's first action can get here before the launch has returned the task's id.
      return { state: 'waiting' };
    }
    if (run?.taskId !== taskId) {
      throw new NotAllowedError(
        'Only the task that Slipway launched last for an approved request may run its steps.',
      );
    }

    const steps = await readSteps(db, requestId);
    const step = steps.get(stepId);
    if (active) {
      await setDueIn(db, requestId, this.deps.timing.leaseMs);
    }
    if (step && isDone(step)) {
      return { state: step.state, result: step.result };
    }
    if (!active) {
      // This ends the task of a paused run too, and so frees its worker.
      return {
        state: request.state === 'failed' ? 'failed' : 'cancelled',
        error: request.message,
      };
    }

    const earlier = takeWhile(
      request.plan.steps,
      planned => planned.id !== stepId,
    );
    if (earlier.length === request.plan.steps.length) {
      throw new ConflictError(`The approved plan has no step ${stepId}.`);
    }
    const undone = earlier.find(planned => !isDone(steps.get(planned.id)));
    if (undone) {
      throw new ConflictError(`The step ${undone.id} has to finish first.`);
    }
    const answer = request.plan.steps[earlier.length].needed
      ? await this.deps.deferrals.admit(tx, request, { stepId, taskId })
      : undefined;
    if (answer?.state === 'failed') {
      return { state: 'failed', error: answer.message };
    }
    return answer?.state === 'waiting'
      ? { state: 'deferred' }
      : { state: 'running', start: true };
  }
}
