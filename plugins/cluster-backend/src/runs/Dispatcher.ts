import { toError } from '@backstage/errors';
import type { Jobs } from '../background/Jobs';
import type { Timing } from '../config/readSettings';
import type { Database, Transaction } from '../database/Database';
import { lockRequest, type StoredRequest } from '../requests/requestStore';
import { moveRequest, noteOnRequest } from '../requests/stateMachine';
import type { Targets } from '../targets/Targets';
import { completeRun, needsSteps } from './completeRun';
import type { Gate } from './Gate';
import {
  findDueRuns,
  findRun,
  noteLaunched,
  noteLaunching,
  type Run,
  setDueIn,
} from './runStore';
import type { RunTasks } from './RunTasks';
import { findNextInLine, type RunLimits, standAside, takeSlot } from './slots';
import { explainWait, pauseIfDown } from './waiting';

const maxRelaunches = 5;

/** A free worker takes a task in a small part of this. */
function pickUpMs({ leaseMs }: Timing): number {
  return Math.min(leaseMs, 2000);
}

/**
 * Workers do not poll. They can miss a task that is queued just as they go to
 * sleep, or by a replica that then dies, and only another launch wakes them.
 * But they may simply be busy, so each further launch is given far longer.
 */
function queuedPatienceMs(run: Run, timing: Timing): number {
  const relaunches = run.launchesWithoutProgress - 1;
  return relaunches > 0 ? timing.leaseMs * 4 ** relaunches : pickUpMs(timing);
}

interface Claim {
  request: StoredRequest;
  run: Run;
}

/** Launches the run template of each approved request when its turn comes, and again when its task is lost. */
export class Dispatcher {
  constructor(
    private readonly deps: RunLimits & {
      database: Database;
      gate: Gate;
      tasks: RunTasks;
      targets: Targets;
      jobs: Jobs;
      timing: Timing;
    },
  ) {}

  /** Touches only the runs that can go on, however many wait. */
  async sweep(): Promise<void> {
    const { database, jobs } = this.deps;
    for (const id of await findNextInLine(database.db, this.deps)) {
      jobs.wake(`dispatch ${id}`, () => this.attend(id));
    }
    for (const { id, target, turn } of await findDueRuns(database.db)) {
      if (turn === 'holding') {
        jobs.wake(`dispatch ${id}`, () => this.attend(id));
      } else {
        jobs.enqueue(`dispatch ${target}`, `recall ${id}`, () =>
          this.attend(id),
        );
      }
    }
  }

  private async attend(id: string): Promise<void> {
    const claim = await this.claim(id);
    if (claim?.request.state === 'approved') {
      await this.deps.gate.admit(claim.request);
      await this.attend(id);
    } else if (claim && !needsSteps(claim.request.plan)) {
      await this.ifUnchanged(claim, tx =>
        completeRun(tx, claim.request, this.deps),
      );
    } else if (claim) {
      await this.revive(claim);
    }
  }

  /** Moves the due time on, so that other replicas leave the run alone, and it comes due again if this one dies. */
  private claim(id: string): Promise<Claim | undefined> {
    return this.deps.database.transaction(async tx => {
      const request = await lockRequest(tx.db, id);
      const run = await findRun(tx.db, id);
      if (
        !run ||
        run.turn === 'deferred' ||
        !(run.due || run.turn === 'waiting') ||
        !['approved', 'running'].includes(request.state)
      ) {
        return undefined;
      }
      await setDueIn(tx.db, id, this.deps.timing.leaseMs);
      if (!needsSteps(request.plan)) {
        await standAside(tx.db, id);
      } else if (!(await this.takeTurn(tx, request, run))) {
        return undefined;
      }
      return { request, run: (await findRun(tx.db, id))! };
    });
  }

  /** Comes before the gate, so that a request is planned again just before its run. */
  private async takeTurn(
    tx: Transaction,
    request: StoredRequest,
    run: Run,
  ): Promise<boolean> {
    if (await pauseIfDown(tx, request, run, this.deps.timing)) {
      return false;
    }
    if (run.turn === 'holding') {
      return true;
    }
    if (!(await takeSlot(tx.db, request.id, this.deps))) {
      return false;
    }
    if (run.paused) {
      await explainWait(tx, request, 'Paused, and trying the target again.');
    } else if (!run.delayed || request.state === 'running') {
      await explainWait(tx, request);
    }
    return true;
  }

  private async revive(claim: Claim): Promise<void> {
    const { tasks, timing } = this.deps;
    const { run } = claim;
    const fate = run.taskId ? await tasks.fateOf(run.taskId) : 'lost';
    // After a restore, the task has completed steps that are no longer on record.
    // If another one leaves them undone too, its template lacks them.
    const lacksSteps = fate === 'completed' && run.launchesWithoutProgress > 1;
    if (fate === 'ended' || lacksSteps) {
      await this.fail(
        claim,
        `The scaffolder task ${run.taskId} ended before all steps had run. Its log says why.`,
      );
    } else if (
      run.taskId &&
      run.msSinceLaunch <
        (fate === 'queued' ? queuedPatienceMs(run, timing) : timing.leaseMs)
    ) {
      return;
    } else if (run.launchesWithoutProgress > maxRelaunches) {
      await this.fail(
        claim,
        `The run was launched ${run.launchesWithoutProgress} times without getting further.`,
      );
    } else {
      await this.launch(claim);
    }
  }

  private async launch(claim: Claim): Promise<void> {
    const { database, tasks, timing } = this.deps;
    const { request, run } = claim;
    const mayLaunch = await this.ifUnchanged(claim, async tx => {
      await noteLaunching(tx.db, request.id, timing.leaseMs);
      if (run.taskId) {
        noteOnRequest(tx, request, 'run.lost', {
          message: 'The task did not report in, so the run is launched again.',
        });
      }
    });
    if (!mayLaunch) {
      return;
    }

    const launch = run.launch + 1;
    let taskId: string;
    try {
      taskId = await tasks.launch(request);
    } catch (error) {
      const note = {
        message: `Could not launch the run template: ${toError(error).message}`,
      };
      await this.ifUnchanged({ request, run: { ...run, launch } }, async tx =>
        run.launchesWithoutProgress < maxRelaunches
          ? noteOnRequest(tx, request, 'run.unlaunched', note)
          : moveRequest(tx, request, 'failed', note),
      );
      return;
    }
    await database.transaction(async tx => {
      await noteLaunched(tx.db, request.id, {
        launch,
        id: taskId,
        dueInMs: pickUpMs(timing),
      });
      noteOnRequest(tx, request, 'run.launched', {
        message: 'Launched the run template.',
        details: { taskId },
      });
    });
  }

  private async fail(claim: Claim, message: string): Promise<void> {
    await this.ifUnchanged(claim, tx =>
      moveRequest(tx, claim.request, 'failed', { message }),
    );
  }

  /** The scaffolder was asked outside any lock, and the run may have moved on meanwhile. */
  private ifUnchanged(
    { request, run }: Claim,
    change: (tx: Transaction) => Promise<void>,
  ): Promise<boolean> {
    return this.deps.database.transaction(async tx => {
      const { state } = await lockRequest(tx.db, request.id);
      const current = await findRun(tx.db, request.id);
      const unchanged =
        state === 'running' &&
        current?.launch === run.launch &&
        current.turn === run.turn;
      if (unchanged) {
        await change(tx);
      }
      return unchanged;
    });
  }
}
