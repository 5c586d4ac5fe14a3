import type { Knex } from 'knex';
import type { Timing } from '../config/readSettings';
import type { Database } from '../database/Database';
import { forgetCluster, isNameTaken } from '../inventory/claims';
import { clusterRow, observationOf } from '../inventory/clusterRow';
import type { Convergence } from '../providers/provider';
import {
  getRequest,
  lockRequest,
  type StoredRequest,
} from '../requests/requestStore';
import { moveRequest } from '../requests/stateMachine';
import { findOutage, type Outage, readSights } from '../targets/sightStore';
import type { Targets } from '../targets/Targets';
import type { Jobs } from '../background/Jobs';
import { needsSteps } from './completeRun';
import { Lookout } from './Lookout';
import { findRun } from './runStore';
import { readConvergingStamps } from './stampStore';
import { readResults } from './stepStore';
import { awaitPerson, pause, resume } from './waiting';

function isNews(outcome: Convergence, request: StoredRequest): boolean {
  return outcome.state !== 'waiting' || outcome.forPerson !== request.message;
}

/** Ends the requests whose steps are done, by what the observers have stored. */
export class Converger {
  private readonly lookout: Lookout;

  constructor(
    private readonly deps: {
      database: Database;
      targets: Targets;
      jobs: Jobs;
      timing: Timing;
    },
  ) {
    this.lookout = new Lookout('converge', id => this.settle(id), deps);
  }

  async sweep(): Promise<void> {
    const { database, timing } = this.deps;
    this.lookout.review(
      await readConvergingStamps(database.db, timing.leaseMs),
    );
  }

  private async settle(id: string): Promise<void> {
    const { database } = this.deps;
    const seen = await getRequest(database.db, id);
    const outage = await this.outageFor(database.db, seen);
    if (outage || (await findRun(database.db, id))?.paused) {
      await this.followOutage(id);
    }
    // Most looks end here, without a lock.
    if (outage || !isNews(await this.judge(database.db, seen), seen)) {
      return;
    }
    await database.transaction(async tx => {
      const request = await lockRequest(tx.db, id);
      if (
        request.state !== 'converging' ||
        (await findRun(tx.db, id))?.paused
      ) {
        return;
      }
      const outcome = await this.judge(tx.db, request);
      if (outcome.state === 'waiting' && isNews(outcome, request)) {
        await awaitPerson(tx, request, outcome.forPerson, this.deps.timing);
      } else if (outcome.state === 'failed') {
        await moveRequest(tx, request, 'failed', { message: outcome.message });
      } else if (outcome.state === 'succeeded') {
        const deleted = request.intent.operation === 'delete';
        await moveRequest(tx, request, 'succeeded', {
          message: deleted
            ? 'The cluster is gone.'
            : 'The cluster is as the plan said.',
        });
        if (deleted) {
          await forgetCluster(tx, request);
        }
      }
    });
  }

  private async outageFor(
    db: Knex,
    request: StoredRequest,
  ): Promise<Outage | undefined> {
    return needsSteps(request.plan)
      ? findOutage(db, request.target, this.deps.timing.leaseMs)
      : undefined;
  }

  private followOutage(id: string): Promise<void> {
    return this.deps.database.transaction(async tx => {
      const request = await lockRequest(tx.db, id);
      // Read again: another replica may have acted on a newer sight meanwhile.
      const outage = await this.outageFor(tx.db, request);
      if (request.state === 'converging') {
        await (outage ? pause(tx, request, outage) : resume(tx, request));
      }
    });
  }

  private async judge(db: Knex, request: StoredRequest): Promise<Convergence> {
    const deleting = request.intent.operation === 'delete';
    if (
      request.state === 'converging' &&
      !deleting &&
      !needsSteps(request.plan)
    ) {
      return { state: 'succeeded' };
    }
    const target = this.deps.targets.find(request.target);
    // Nor does the deadline count meanwhile: the observer moves it on when it sees the target again.
    if (
      request.state !== 'converging' ||
      !target ||
      !(await readSights(db)).get(target.name)?.observed
    ) {
      return { state: 'waiting', forPerson: request.message };
    }

    const row = await clusterRow(db, request)
      .where({ cluster_id: request.clusterId })
      .first();
    if (
      !row ||
      row.phase === 'missing' ||
      (deleting && !(await isNameTaken(db, request)))
    ) {
      return deleting
        ? { state: 'succeeded' }
        : {
            state: 'failed',
            message:
              'The cluster was deleted outside Slipway before it got there.',
          };
    }
    const observation = observationOf(row);
    const results = await readResults(db, request.id);
    const outcome: Convergence = observation
      ? target.connection.judge({ plan: request.plan, results, observation })
      : { state: 'waiting' };

    // A wait for a person that has just ended gets a new deadline first.
    if (
      outcome.state === 'waiting' &&
      !outcome.forPerson &&
      !request.message &&
      (await findRun(db, request.id))?.due
    ) {
      const lastWord = observation
        ? `Its status: ${observation.status.message}`
        : 'It has not been seen.';
      return {
        state: 'failed',
        message: `The cluster did not get there in time. ${lastWord}`,
      };
    }
    return outcome;
  }
}
