import {
  type AuditEntry,
  auditEntrySchema,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { now, type StoredTime, toIso } from '../database/clock';
import type { AuditEvent } from './entry';
import { canonicalJson, sha256 } from './hash';

export interface EntryRow {
  sequence: number;
  request_id: string | null;
  text: string;
  hash: string;
}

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
    const text = canonicalJson({
      ...event,
      sequence,
      previous,
      at: toIso(head.time),
    });
    previous = sha256(text);
    return {
      sequence,
      request_id: event.requestId ?? null,
      text,
      hash: previous,
    };
  });
  await db.batchInsert('audit_entries', rows, 200);
  await db('audit_head').update({ hash: previous });
}

export function readRowsAfter(db: Knex, sequence: number): Promise<EntryRow[]> {
  return db<EntryRow>('audit_entries')
    .where('sequence', '>', sequence)
    .orderBy('sequence')
    .limit(1000);
}

export function parseEntry(row: EntryRow): AuditEntry {
  return auditEntrySchema.parse(JSON.parse(row.text));
}

export async function readRequestEntries(
  db: Knex,
  requestId: string,
): Promise<AuditEntry[]> {
  const rows = await db<EntryRow>('audit_entries')
    .where({ request_id: requestId })
    .orderBy('sequence');
  return rows.map(parseEntry);
}
