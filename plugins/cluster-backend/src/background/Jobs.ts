import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { memoize } from 'lodash';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { LeaseLostError } from '../database/Leases';

type Work = (signal: AbortSignal) => Promise<void>;

/** Enough to hand leases back. A job that waits on a dead target is safe to abandon. */
const stopPatienceMs = 3000;

/** Well below the size of the database's pool of connections. */
const laneWidth = 2;

/**
 * This replica's background work. Jobs run side by side, so a slow target
 * delays no other.
 */
export class Jobs {
  private readonly running = new Map<string, Promise<void>>();
  private readonly repeats = new Map<string, Work>();
  private readonly laneOf = memoize((_lane: string) => pLimit(laneWidth));
  private readonly shutdown = new AbortController();

  constructor(private readonly logger: LoggerService) {}

  /** Does nothing while a job of the same name is running. */
  start(name: string, work: Work): void {
    const { signal } = this.shutdown;
    if (signal.aborted || this.running.has(name)) {
      return;
    }
    const job = work(signal)
      .catch(error => {
        if (!signal.aborted && !(error instanceof LeaseLostError)) {
          this.logger.error(`The job "${name}" failed`, toError(error));
        }
      })
      .finally(() => {
        const repeat = this.repeats.get(name);
        this.repeats.delete(name);
        this.running.delete(name);
        if (repeat) {
          this.start(name, repeat);
        }
      });
    this.running.set(name, job);
  }

  /** For news that a running job may have missed: it then runs once more, however often it is woken. */
  wake(name: string, work: Work): void {
    if (this.running.has(name)) {
      this.repeats.set(name, work);
    } else {
      this.start(name, work);
    }
  }

  /** For jobs that come by the thousand. Those of one lane take turns, so what calls a target belongs in a lane of that target. */
  enqueue(lane: string, name: string, work: Work): void {
    this.start(name, signal =>
      this.laneOf(lane)(() => {
        signal.throwIfAborted();
        return work(signal);
      }),
    );
  }

  /** Resolves when the job has ended, or the time is up. */
  async waitFor(name: string, patienceMs: number): Promise<void> {
    await Promise.race([
      this.running.get(name),
      sleep(patienceMs, undefined, { ref: false }),
    ]);
  }

  async stop(): Promise<void> {
    this.shutdown.abort();
    await Promise.race([
      Promise.all(this.running.values()),
      sleep(stopPatienceMs, undefined, { ref: false }),
    ]);
  }
}
