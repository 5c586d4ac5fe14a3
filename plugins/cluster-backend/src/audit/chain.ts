import {
  type AuditEntry,
  auditEntrySchema,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { now, type StoredTime, toIso } from '../database/clock';
import type { AuditEvent } from './entry';
import { type EntryRow, filterColumnsOf } from './entryRow';
import { canonicalJson, sha256 } from './hash';

/** How many rows are in memory at a time, wherever the log is walked. */
export const batchSize = 1000;

export async function appendEntries(
  db: Knex.Transaction,
  events: AuditEvent[],
): Promise<void> {
  if (events.length === 0) {
    return;
  }
  // Numbers come from the locked head, not from a sequence, which would leave
  // gaps after a rollback and hand them out in another order than the commits.
  const [head] = await db('audit_head')
    .increment('sequence', events.length)
    .returning<{ sequence: number; hash: string; time: StoredTime }[]>([
      'sequence',
      'hash',
      db.raw('? as time', [now(db)]),
    ]);

  let previous = head.hash;
  const rows = events.map((event, index): EntryRow => {
    const sequence = head.sequence - events.length + index + 1;
    const entry = { ...event, sequence, previous, at: toIso(head.time) };
    const text = canonicalJson(entry);
    previous = sha256(text);
    return { sequence, text, hash: previous, ...filterColumnsOf(entry) };
  });
  await db.batchInsert('audit_entries', rows, 200);
  await db('audit_head').update({ hash: previous });
}

export function readRowsAfter(db: Knex, sequence: number): Promise<EntryRow[]> {
  return db<EntryRow>('audit_entries')
    .where('sequence', '>', sequence)
    .orderBy('sequence')
    .limit(batchSize);
}

export function parseEntry(row: EntryRow): AuditEntry {
  try {
    return auditEntrySchema.parse(JSON.parse(row.text));
  } catch (cause) {
    throw new Error(
      `Audit entry ${row.sequence} cannot be read. Verify the audit log.`,
      { cause },
    );
  }
}

/** Anybody can be refused any number of times, so only the latest refusals are among them. */
export async function readRequestEntries(
  db: Knex,
  requestId: string,
): Promise<AuditEntry[]> {
  const entries = db<EntryRow>('audit_entries').where({
    request_id: requestId,
  });
  const latestRefusals = entries
    .clone()
    .where('event', 'refusal')
    .orderBy('sequence', 'desc')
    .limit(20)
    .select('sequence');
  const rows = await entries
    .where(shown =>
      shown.whereNot('event', 'refusal').orWhereIn('sequence', latestRefusals),
    )
    .orderBy('sequence');
  return rows.map(parseEntry);
}
