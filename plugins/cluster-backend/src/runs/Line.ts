import type { Jobs } from '../background/Jobs';
import type { Timing } from '../config/readSettings';
import type { Database, Transaction } from '../database/Database';
import { lockRequest } from '../requests/requestStore';
import { needsSteps } from './completeRun';
import { Lookout } from './Lookout';
import { findRun, updateRun } from './runStore';
import { findNextInLine, type RunLimits } from './slots';
import { readStampsInLine } from './stampStore';
import { explainWait, pauseIfDown } from './waiting';

/** Tells the runs that have no slot why they wait. */
export class Line {
  private readonly lookout: Lookout;

  constructor(
    private readonly deps: RunLimits & {
      database: Database;
      jobs: Jobs;
      timing: Timing;
    },
  ) {
    this.lookout = new Lookout(
      'line',
      id => deps.database.transaction(tx => this.attend(tx, id)),
      deps,
    );
  }

  async sweep(): Promise<void> {
    const { database, timing } = this.deps;
    const stamps = await readStampsInLine(database.db, timing.leaseMs);
    const next =
      stamps.length > 0 ? await findNextInLine(database.db, this.deps) : [];
    this.lookout.review(stamps.filter(({ id }) => !next.includes(id)));
  }

  private async attend(tx: Transaction, id: string): Promise<void> {
    const { maxRuns, maxRunsPerTarget, timing } = this.deps;
    const request = await lockRequest(tx.db, id);
    const run = await findRun(tx.db, id);
    if (!run || !['approved', 'running'].includes(request.state)) {
      return;
    }
    if (!needsSteps(request.plan)) {
      if (run.turn === 'waiting') {
        await updateRun(tx.db, id, { turn: 'aside', due_at: 0 });
        tx.announce('requests');
      }
    } else if (run.turn === 'aside' && run.paused) {
      await pauseIfDown(tx, request, run, timing);
    } else if (
      run.turn === 'waiting' &&
      !(await pauseIfDown(tx, request, run, timing))
    ) {
      const share =
        maxRunsPerTarget < maxRuns
          ? `, and ${maxRunsPerTarget} on one target`
          : '';
      await explainWait(
        tx,
        request,
        `Waiting for its turn. At most ${maxRuns} requests run at a time${share}.`,
      );
    }
  }
}
