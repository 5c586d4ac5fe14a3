import { clamp } from 'lodash';
import { DateTime } from 'luxon';
import { setTimeout as sleep } from 'node:timers/promises';
import { TargetUnavailableError } from './TargetUnavailableError';

/** A wrong header, or a wrong clock, must not park a target for days. */
const longestRetryAfterMs = 15 * 60_000;

export interface BackOff {
  firstMs: number;
  longestMs: number;
}

interface RetryOptions extends BackOff {
  retries: number;
  /** No try begins later than this after the first. */
  patienceMs: number;
  signal?: AbortSignal;
  onRetry?: (fault: TargetUnavailableError) => Promise<void>;
}

/** A `Retry-After` header, in seconds or as a date, as milliseconds from now. */
export function parseRetryAfter(header = ''): number | undefined {
  const text = header.trim();
  const ms = /^\d+$/.test(text)
    ? Number(text) * 1000
    : DateTime.fromHTTP(text).toMillis() - Date.now();
  return Number.isNaN(ms) ? undefined : clamp(ms, 0, longestRetryAfterMs);
}

/**
 * Doubles with each earlier failure, less up to half by chance so that callers
 * spread out. Never shorter than the target asked for.
 */
export function backOffMs(
  earlierFailures: number,
  { firstMs, longestMs }: BackOff,
  retryAfterMs = 0,
): number {
  const fullMs = Math.min(firstMs * 2 ** earlierFailures, longestMs);
  return Math.max(fullMs * (1 - Math.random() / 2), retryAfterMs);
}

/**
 * Repeats a whole plan or step after a passing fault. A connector repeats a call
 * only where a step is too long to begin again, since tries multiply and a write
 * that was cut off may have landed.
 */
export async function retryPassingFaults<Result>(
  work: () => Promise<Result>,
  options: RetryOptions,
): Promise<Result> {
  const { retries, patienceMs, signal, onRetry } = options;
  const giveUpAt = performance.now() + patienceMs;
  for (let failures = 0; ; failures++) {
    try {
      return await work();
    } catch (fault) {
      if (!(fault instanceof TargetUnavailableError) || fault.needsOperator) {
        throw fault;
      }
      const waitMs = backOffMs(failures, options, fault.retryAfterMs);
      if (
        failures >= retries ||
        waitMs > options.longestMs ||
        performance.now() + waitMs > giveUpAt
      ) {
        throw fault;
      }
      await onRetry?.(fault);
      await sleep(waitMs, undefined, { signal });
    }
  }
}
