import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Knex } from 'knex';
import type { Jobs } from '../background/Jobs';
import type { Timing } from '../config/readSettings';
import type { Database, Transaction } from '../database/Database';
import { explainError } from '../database/explainError';
import { clusterRow, observationOf } from '../inventory/clusterRow';
import type { Readiness } from '../providers/provider';
import {
  getRequest,
  lockRequest,
  type StoredRequest,
} from '../requests/requestStore';
import { moveRequest, noteOnRequest } from '../requests/stateMachine';
import { findOutage } from '../targets/sightStore';
import type { Targets } from '../targets/Targets';
import { Lookout } from './Lookout';
import { findRun, updateRun } from './runStore';
import { readDeferredStamps } from './stampStore';
import { readResults } from './stepStore';
import { explainWait, pause, resume } from './waiting';
import { findOpenWait, findWait, saveWait, type StepWait } from './waitStore';

type Waiting = Extract<Readiness, { state: 'waiting' }>;
type Answer = Readiness | { state: 'failed'; message: string };

function titleOf({ plan }: StoredRequest, stepId: string): string | undefined {
  return plan.steps.find(step => step.id === stepId)?.title;
}

function waitsFor({ confirmation }: Waiting): StoredRequest['waitsFor'] {
  return confirmation === undefined ? 'step' : 'person';
}

function isNews(
  answer: Answer,
  request: StoredRequest,
  wait: StepWait,
): boolean {
  return (
    answer.state !== 'waiting' ||
    answer.message !== request.message ||
    answer.confirmation !== wait.confirmation ||
    waitsFor(answer) !== request.waitsFor
  );
}

/** People are told when a wait begins, and once more only if it comes to need them. */
async function showWait(
  tx: Transaction,
  request: StoredRequest,
  stepId: string,
  waiting: Waiting,
): Promise<void> {
  const { message, confirmation } = waiting;
  const ref = { requestId: request.id, stepId };
  const known = await findWait(tx.db, ref);
  const asks = confirmation !== undefined;
  if (!known || (asks && !known.asked)) {
    noteOnRequest(tx, request, asks ? 'request.waiting' : 'step.waiting', {
      message: `${titleOf(request, stepId)}: waiting. ${message}`,
      details: { step: stepId, confirmation },
    });
  }
  await saveWait(tx.db, ref, {
    confirmation: confirmation ?? null,
    asked: asks || Boolean(known?.asked),
  });
  await explainWait(tx, request, message, waitsFor(waiting));
  tx.announce('requests');
}

/** Sets a run aside while its next step is not ready, and puts it in line again once it is. */
export class Deferrals {
  private readonly lookout: Lookout;

  constructor(
    private readonly deps: {
      database: Database;
      targets: Targets;
      jobs: Jobs;
      timing: Timing;
      logger: LoggerService;
    },
  ) {
    this.lookout = new Lookout('deferred', id => this.attend(id), deps);
  }

  /** For the task that has reached a needed step of a locked request. Unless that is ready, the run has ended or is deferred. */
  async admit(
    tx: Transaction,
    request: StoredRequest,
    { stepId, taskId }: { stepId: string; taskId: string },
  ): Promise<Answer> {
    const ref = { requestId: request.id, stepId };
    if (!this.deps.targets.find(request.target)?.connection.ready) {
      return { state: 'ready' };
    }
    const wait = await findWait(tx.db, ref);
    if (wait?.passed) {
      return { state: 'ready' };
    }
    const answer = await this.ask(
      tx.db,
      request,
      stepId,
      Boolean(wait?.confirmed),
    );
    if (answer.state === 'ready') {
      await saveWait(tx.db, ref, { passed: true });
    } else if (answer.state === 'failed') {
      await moveRequest(tx, request, 'failed', answer);
    } else {
      await showWait(tx, request, stepId, answer);
      await saveWait(tx.db, ref, { task_id: taskId });
      await updateRun(tx.db, request.id, {
        turn: 'deferred',
        launches_without_progress: 0,
      });
    }
    return answer;
  }

  async sweep(): Promise<void> {
    const { database, timing } = this.deps;
    this.lookout.review(await readDeferredStamps(database.db, timing.leaseMs));
  }

  private async attend(id: string): Promise<void> {
    const { database } = this.deps;
    // Most looks end here, without a lock.
    if (await this.nextMove(database.db, await getRequest(database.db, id))) {
      await database.transaction(async tx => {
        const move = await this.nextMove(tx.db, await lockRequest(tx.db, id));
        await move?.(tx);
      });
    }
  }

  private async nextMove(
    db: Knex,
    request: StoredRequest,
  ): Promise<((tx: Transaction) => Promise<void>) | undefined> {
    const { targets, timing } = this.deps;
    const wait = await findOpenWait(db, request.id);
    if (!wait || !targets.find(request.target)) {
      return undefined;
    }
    const outage = await findOutage(db, request.target, timing.leaseMs);
    if (outage) {
      return tx => pause(tx, request, outage);
    }
    if ((await findRun(db, request.id))?.paused) {
      return tx => resume(tx, request);
    }
    const { stepId, confirmed } = wait;
    const answer = await this.ask(db, request, stepId, confirmed);
    if (!isNews(answer, request, wait)) {
      return undefined;
    }
    return async tx => {
      if (answer.state === 'waiting') {
        await showWait(tx, request, stepId, answer);
      } else if (answer.state === 'failed') {
        await moveRequest(tx, request, 'failed', answer);
      } else {
        await updateRun(tx.db, request.id, { turn: 'waiting' });
        await explainWait(tx, request);
        noteOnRequest(tx, request, 'step.ready', {
          message: `${titleOf(request, stepId)}: ready.`,
          details: { step: stepId },
        });
      }
    };
  }

  private async ask(
    db: Knex,
    request: StoredRequest,
    stepId: string,
    isConfirmed: boolean,
  ): Promise<Answer> {
    const { targets, logger } = this.deps;
    const { plan, clusterId } = request;
    const row = await clusterRow(db, request)
      .where({ cluster_id: clusterId })
      .first();
    const results = await readResults(db, request.id);
    const observation = row && observationOf(row);
    let readiness: Readiness | undefined;
    try {
      readiness = targets.get(request.target).connection.ready?.({
        stepId,
        plan,
        results,
        observation,
        isConfirmed,
      });
    } catch (error) {
      const cause = explainError(error, logger);
      const message = `"${titleOf(request, stepId)}" could not start: ${cause}`;
      return { state: 'failed', message };
    }
    if (readiness?.state !== 'waiting') {
      return { state: 'ready' };
    }
    if (row?.phase === 'missing' && plan.intent.operation !== 'delete') {
      const message =
        'The cluster was deleted outside Slipway before all steps had run.';
      return { state: 'failed', message };
    }
    return isConfirmed ? { ...readiness, confirmation: undefined } : readiness;
  }
}
