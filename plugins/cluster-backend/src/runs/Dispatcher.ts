import { toError } from '@backstage/errors';
import { union } from 'lodash';
import type { Jobs } from '../background/Jobs';
import type { Timing } from '../config/readSettings';
import type { Database, Transaction } from '../database/Database';
import { lockRequest, type StoredRequest } from '../requests/requestStore';
import { moveRequest, noteOnRequest } from '../requests/stateMachine';
import { findOutage } from '../targets/sightStore';
import type { Targets } from '../targets/Targets';
import { completeRun, needsSteps } from './completeRun';
import type { Gate } from './Gate';
import {
  findRequestIds,
  findRun,
  noteLaunched,
  noteLaunching,
  type Run,
  setDueIn,
} from './runStore';
import type { RunTasks } from './RunTasks';
import { findNextInLine, standAside, takeSlot } from './slots';
import { explainWait, pause } from './waiting';

const maxRelaunches = 5;

/**
 * Workers do not poll. They can miss a task that is queued just as they go to
 * sleep, or by a replica that then dies, and only another launch wakes them.
 * But they may simply be busy, so each launch is given four times as long.
 */
function queuedPatienceMs(run: Run, leaseMs: number): number {
  return leaseMs * 4 ** (run.launchesWithoutProgress - 1);
}

interface Claim {
  request: StoredRequest;
  run: Run;
}

/** Launches the run template of each approved request when its turn comes, and again when its task is lost. */
export class Dispatcher {
  constructor(
    private readonly deps: {
      database: Database;
      gate: Gate;
      tasks: RunTasks;
      targets: Targets;
      jobs: Jobs;
      timing: Timing;
      maxRuns: number;
    },
  ) {}

  async sweep(): Promise<void> {
    const { database, jobs, maxRuns } = this.deps;
    for (const id of union(
      await findRequestIds(database.db, ['approved', 'running'], {
        onlyDue: true,
      }),
      await findNextInLine(database.db, maxRuns),
    )) {
      jobs.start(`dispatch ${id}`, () => this.attend(id));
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
    const { maxRuns, timing } = this.deps;
    // A paused run needs no more proof that the fault is not a passing one.
    const graceMs = run.paused ? 0 : timing.leaseMs;
    const outage = await findOutage(tx.db, request.target, graceMs);
    if (outage) {
      await pause(tx, request, outage);
      return false;
    }
    if (run.turn === 'holding') {
      return true;
    }
    if (!(await takeSlot(tx.db, request.id, maxRuns))) {
      await explainWait(
        tx,
        request,
        `Waiting for its turn. Requests run in order of approval, at most ${maxRuns} at a time.`,
      );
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
    if (fate === 'ended') {
      await this.fail(
        claim,
        `The scaffolder task ${run.taskId} ended before all steps had run. Its log says why.`,
      );
    } else if (
      fate === 'queued' &&
      run.msSinceLaunch < queuedPatienceMs(run, timing.leaseMs)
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
      await noteLaunched(tx.db, request.id, { launch, id: taskId });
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
