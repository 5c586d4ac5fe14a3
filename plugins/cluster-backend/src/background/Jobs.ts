import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { setTimeout as sleep } from 'node:timers/promises';
import { LeaseLostError } from '../database/Leases';

/** Enough to hand leases back. A job that waits on a dead target is safe to abandon. */
const stopPatienceMs = 3000;

/**
 * This replica's background work. Jobs run side by side, so a slow target
 * delays no other.
 */
export class Jobs {
  private readonly running = new Map<string, Promise<void>>();
  private readonly shutdown = new AbortController();

  constructor(private readonly logger: LoggerService) {}

  /** Does nothing while a job of the same name is running. */
  start(name: string, work: (signal: AbortSignal) => Promise<void>): void {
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
      .finally(() => this.running.delete(name));
    this.running.set(name, job);
  }

  async stop(): Promise<void> {
    this.shutdown.abort();
    await Promise.race([
      Promise.all(this.running.values()),
      sleep(stopPatienceMs, undefined, { ref: false }),
    ]);
  }
}
