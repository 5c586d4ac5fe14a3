import type { Timing } from '../../config/readSettings';
import { backOffMs } from '../../connectors/retry';
import type { TargetUnavailableError } from '../../connectors/TargetUnavailableError';

interface Setback {
  since: number;
  tries: number;
  retryAt: number;
}

/** The targets that a rollout cannot use for now. A successor starts afresh, and so only waits longer. */
export class Setbacks {
  private readonly byTarget = new Map<string, Setback>();

  constructor(private readonly timing: Timing) {}

  /** Those that are not yet to be tried again. */
  get resting(): string[] {
    return [...this.byTarget]
      .filter(([, { retryAt }]) => retryAt > performance.now())
      .map(([target]) => target);
  }

  /** For the campaign's page. */
  get message(): string | undefined {
    const targets = [...this.byTarget]
      .filter(([, { since }]) => this.isWorthWaiting(since))
      .map(([target]) => target)
      .sort();
    return targets.length > 0
      ? `Waiting until ${targets.join(' and ')} can be used again.`
      : undefined;
  }

  /** Returns whether the target is still worth waiting for. */
  note(target: string, fault: TargetUnavailableError): boolean {
    const { pollMs, leaseMs } = this.timing;
    const now = performance.now();
    const { since = now, tries = 0 } = this.byTarget.get(target) ?? {};
    if (!this.isWorthWaiting(since)) {
      return false;
    }
    const backOff = { firstMs: pollMs, longestMs: leaseMs };
    const retryAt = now + backOffMs(tries, backOff, fault.retryAfterMs);
    this.byTarget.set(target, { since, tries: tries + 1, retryAt });
    return true;
  }

  clear(target: string): void {
    this.byTarget.delete(target);
  }

  private isWorthWaiting(since: number): boolean {
    return performance.now() - since <= this.timing.convergeMs;
  }
}
