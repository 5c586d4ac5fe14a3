import type {
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { setTimeout as sleep } from 'node:timers/promises';

const askEveryMs = 1000;
const restAfterFailureMs = 15_000;
const longestRestMs = 60_000;
/** Copying takes a tenth of the time at most, however often it is asked for. */
const restPerWork = 9;

/**
 * Copies when asked to, and now and then in case a call was lost. It is one
 * task for all replicas, so an older copy never lands on top of a newer one.
 */
export class CopySchedule {
  private asking = false;

  constructor(
    private readonly id: string,
    private readonly deps: {
      scheduler: SchedulerService;
      logger: LoggerService;
    },
  ) {}

  async start(copy: (signal: AbortSignal) => Promise<void>): Promise<void> {
    await this.deps.scheduler.scheduleTask({
      id: this.id,
      frequency: { minutes: 10 },
      timeout: { minutes: 3 },
      initialDelay: { seconds: 5 },
      fn: signal => this.copyThenRest(copy, signal),
    });
    // The last process may have ended with a change still to copy.
    this.ask();
  }

  /** A copy will begin after this call. Calls in close succession share one. */
  ask(): void {
    if (this.asking) {
      return;
    }
    this.asking = true;
    setTimeout(() => {
      this.asking = false;
      this.deps.scheduler.triggerTask(this.id).catch(error => {
        // A copy is under way, and may have missed the change.
        if (toError(error).name === 'ConflictError') {
          this.ask();
        } else {
          this.warn(error);
        }
      });
    }, askEveryMs).unref();
  }

  /** The rest is part of the task, so that it holds for the other replicas too. */
  private async copyThenRest(
    copy: (signal: AbortSignal) => Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    const startedAt = Date.now();
    let restMs = restAfterFailureMs;
    try {
      await copy(signal);
      restMs = Math.min((Date.now() - startedAt) * restPerWork, longestRestMs);
    } catch (error) {
      this.warn(error);
      this.ask();
    }
    // It fails only by being cut short, as at a shutdown.
    await sleep(restMs, undefined, { signal }).catch(() => {});
  }

  private warn(error: unknown): void {
    this.deps.logger.warn(
      'Could not copy the clusters to the catalog',
      toError(error),
    );
  }
}
