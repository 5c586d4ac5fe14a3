import type { AuditEntry } from '@slipway/plugin-cluster-common';
import type { Database, Transaction } from '../database/Database';
import type { Leases } from '../database/Leases';
import { parseEntry, readRowsAfter } from './chain';

/** What a follower stores about an entry, in the transaction that moves it past that entry. */
export type Outcome = (tx: Transaction) => void;

export interface Follower {
  /** Its row in `log_cursors`, and its lease. */
  name: 'notify' | 'follow-up';
  /** Resolves to nothing if it did nothing, so that the entry is safe to read twice. */
  handle(entry: AuditEntry, signal: AbortSignal): Promise<Outcome | undefined>;
}

/** Hands each new entry to one replica's follower, at least once: a crash delays its work and does not lose it. */
export async function followLog(
  { name, handle }: Follower,
  { database: { db }, leases }: { database: Database; leases: Leases },
  signal: AbortSignal,
): Promise<void> {
  async function readNew(): Promise<AuditEntry[]> {
    const { sequence } = await db('log_cursors').where({ name }).first();
    return (await readRowsAfter(db, sequence)).map(parseEntry);
  }

  if ((await readNew()).length === 0) {
    return;
  }
  await leases.hold(name, { signal }, async lease => {
    const entries = await readNew();
    for (const entry of entries) {
      const outcome = await handle(entry, lease.signal);
      if (outcome || entry === entries.at(-1)) {
        await lease.transaction(async tx => {
          const { sequence } = entry;
          await tx.db('log_cursors').where({ name }).update({ sequence });
          outcome?.(tx);
        });
      }
    }
  });
}
