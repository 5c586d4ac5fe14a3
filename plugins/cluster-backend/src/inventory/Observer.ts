import type { LoggerService } from '@backstage/backend-plugin-api';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemActor } from '../audit/entry';
import type { Timing } from '../config/readSettings';
import { backOffMs } from '../connectors/retry';
import { TargetUnavailableError } from '../connectors/TargetUnavailableError';
import { readClock, toIso } from '../database/clock';
import type { Transaction } from '../database/Database';
import { explainError } from '../database/explainError';
import type { Lease, Leases } from '../database/Leases';
import type { InventoryEvent } from '../providers/provider';
import { extendDeadlines, wakePausedRuns } from '../runs/runStore';
import {
  findOutage,
  markObserved,
  markRecovered,
  markUnobserved,
  readSights,
} from '../targets/sightStore';
import type { ConnectedTarget } from '../targets/Targets';
import { dropEmptyClaims } from './claims';
import { type List, recordGone, recordListed } from './recordAbsence';
import { recordSeen } from './recordSeen';

/** Keeps the inventory of one target current, on one replica at a time. */
export class Observer {
  private current = false;
  private failures = 0;
  /** While a complete list is coming in. */
  private list?: List & { lastSeenAt?: string };

  constructor(
    readonly target: ConnectedTarget,
    private readonly deps: {
      leases: Leases;
      timing: Timing;
      logger: LoggerService;
    },
  ) {}

  /** Returns at once if another replica is observing, and otherwise when this one has to stop. */
  run(signal: AbortSignal): Promise<void> {
    const onRenew = async (tx: Transaction): Promise<void> => {
      // Not at the list already: a target that lists but cannot be watched has not recovered.
      if (this.current) {
        this.failures = 0;
        await dropEmptyClaims(
          tx,
          this.target.name,
          4 * this.deps.timing.leaseMs,
        );
        await this.extendSight(tx);
        await this.endOutage(tx);
      }
    };
    return this.deps.leases.hold(
      `observe ${this.target.name}`,
      { signal, onRenew },
      async lease => {
        try {
          await this.follow(lease);
        } catch (error) {
          if (!lease.signal.aborted) {
            await this.backOff(lease, error);
          }
        }
      },
    );
  }

  private async follow(lease: Lease): Promise<void> {
    try {
      for await (const event of this.target.connection.observe(lease.signal)) {
        await lease.transaction(tx => this.record(tx, event));
      }
    } finally {
      this.current = false;
      this.list = undefined;
    }
  }

  private async record(tx: Transaction, event: InventoryEvent): Promise<void> {
    const { target, list } = this;
    if (event.type === 'listing') {
      const { lastSeenAt } = (await readSights(tx.db)).get(target.name) ?? {};
      this.list = {
        names: new Set(),
        begunAt: await readClock(tx.db),
        lastSeenAt,
      };
    } else if (event.type === 'seen') {
      event.observations.forEach(({ name }) => list?.names.add(name));
      await recordSeen(tx, target, event.observations, {
        firstLook: list !== undefined && !list.lastSeenAt,
      });
    } else if (event.type === 'gone') {
      await recordGone(tx, target.name, event);
    } else if (list) {
      await recordListed(tx, target.name, list);
      if (!this.current) {
        this.auditGap(tx, list);
        tx.announce('clusters');
        await this.makeUpForGap(tx, list.lastSeenAt);
      }
      await this.extendSight(tx);
      this.list = undefined;
      this.current = true;
    }
  }

  /** A cluster that came and went in the gap, or was changed and changed back, left no trace. */
  private auditGap(
    tx: Transaction,
    { lastSeenAt, begunAt, names }: List & { lastSeenAt?: string },
  ): void {
    const { name } = this.target;
    const until = toIso(begunAt);
    tx.audit({
      actor: systemActor,
      event: lastSeenAt ? 'target.unobserved' : 'target.first-observed',
      message: lastSeenAt
        ? `The target ${name} was not observed from ${lastSeenAt} to ${until}.`
        : `Began to observe the target ${name}, with ${names.size} clusters.`,
      details: { target: name, from: lastSeenAt, until },
    });
  }

  private async makeUpForGap(
    tx: Transaction,
    lastSeenAt?: string,
  ): Promise<void> {
    await extendDeadlines(tx.db, this.target.name, {
      unseenMs: (await readClock(tx.db)) - new Date(lastSeenAt ?? 0).getTime(),
      convergeMs: this.deps.timing.convergeMs,
    });
  }

  private async endOutage(tx: Transaction): Promise<void> {
    const { name } = this.target;
    if (await findOutage(tx.db, name, this.deps.timing.leaseMs)) {
      await wakePausedRuns(tx.db, name);
    }
    await markRecovered(tx.db, name);
  }

  private extendSight(tx: Transaction): Promise<void> {
    return markObserved(tx.db, this.target.name, this.deps.timing.leaseMs);
  }

  private async backOff(lease: Lease, error: unknown): Promise<void> {
    const { timing, logger } = this.deps;
    const message = explainError(error, logger);
    const fault = error instanceof TargetUnavailableError ? error : undefined;
    if (this.failures === 0) {
      logger.warn(`Target ${this.target.name} cannot be observed: ${message}`);
    }
    await lease.transaction(async tx => {
      await markUnobserved(tx.db, this.target.name, {
        message,
        needsOperator: fault?.needsOperator ?? true,
      });
      tx.announce('clusters');
    });
    const delayMs = backOffMs(
      this.failures++,
      { firstMs: timing.pollMs, longestMs: timing.leaseMs },
      fault?.retryAfterMs,
    );
    await sleep(delayMs, undefined, { signal: lease.signal });
  }
}
