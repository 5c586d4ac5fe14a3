import type { Knex } from 'knex';
import { now } from './clock';
import type { Database, Transaction } from './Database';

export class LeaseLostError extends Error {
  name = 'LeaseLostError';
}

export interface Lease {
  /** Aborts when the lease is lost, and before another holder can take it. */
  signal: AbortSignal;
  /** Throws `LeaseLostError` if the lease has passed on, and otherwise keeps it until the commit. */
  assertHeld(tx: Transaction): Promise<void>;
  /** A transaction that begins with `assertHeld`. */
  transaction<Result>(
    work: (tx: Transaction) => Promise<Result>,
  ): Promise<Result>;
}

interface HoldOptions {
  signal: AbortSignal;
  /** Runs in the transaction of each renewal. */
  onRenew?: (tx: Transaction) => Promise<void>;
}

/** Fences out whoever holds the lease now. */
export async function revokeLease(db: Knex, name: string): Promise<void> {
  await db('leases')
    .where({ name })
    .update({ fence: db.raw('fence + 1'), expires_at: 0 });
}

/** Lets one replica at a time do a named piece of work. */
export class Leases {
  constructor(
    private readonly database: Database,
    private readonly durationMs: number,
  ) {}

  /** Does the work under the lease, or nothing if somebody else holds it. */
  async hold(
    name: string,
    options: HoldOptions,
    work: (lease: Lease) => Promise<void>,
  ): Promise<void> {
    let askedAt = performance.now();
    const fence = await this.acquire(name);
    if (fence === undefined) {
      return;
    }

    const lost = new AbortController();
    const lose = (): void =>
      lost.abort(new LeaseLostError(`The lease on ${name} was lost`));
    const assertHeld: Lease['assertHeld'] = async tx => {
      if (
        !(await tx
          .db('leases')
          .where({ name, fence })
          .forUpdate()
          .first('name'))
      ) {
        lose();
        throw lost.signal.reason;
      }
    };
    const transaction: Lease['transaction'] = inner =>
      this.database.transaction(async tx => {
        await assertHeld(tx);
        return inner(tx);
      });

    // Counted from before the database was asked, and cut short, so that a
    // holder that cannot renew stops before its successor starts.
    const armExpiry = (): NodeJS.Timeout =>
      setTimeout(
        lose,
        Math.max(askedAt + this.durationMs * 0.9 - performance.now(), 0),
      ).unref();
    let expiry = armExpiry();
    let released = false;
    const renew = async (): Promise<void> => {
      const renewalAskedAt = performance.now();
      await transaction(async tx => {
        if (!released) {
          await tx
            .db('leases')
            .where({ name })
            .update({ expires_at: now(tx.db, this.durationMs) });
          await options.onRenew?.(tx);
        }
      });
      askedAt = renewalAskedAt;
      clearTimeout(expiry);
      expiry = armExpiry();
    };
    // A failed renewal needs no handling: the next may work, or the expiry fires.
    const renewals = setInterval(
      () => renew().catch(() => {}),
      this.durationMs / 4,
    );

    try {
      await work({
        signal: AbortSignal.any([options.signal, lost.signal]),
        assertHeld,
        transaction,
      });
    } finally {
      released = true;
      clearInterval(renewals);
      clearTimeout(expiry);
      await this.database
        .db('leases')
        .where({ name, fence })
        .update({ expires_at: 0 });
    }
  }

  private async acquire(name: string): Promise<number | undefined> {
    const { db } = this.database;
    const expiresAt = now(db, this.durationMs);
    const [row] = await db('leases')
      .insert({ name, fence: 1, expires_at: expiresAt })
      .onConflict('name')
      .merge({ fence: db.raw('leases.fence + 1'), expires_at: expiresAt })
      .where('leases.expires_at', '<=', now(db))
      .returning<{ fence: number }[]>('fence');
    return row?.fence;
  }
}
