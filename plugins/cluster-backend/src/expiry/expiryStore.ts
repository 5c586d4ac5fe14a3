import type { Knex } from 'knex';
import { now, type StoredTime, toIso } from '../database/clock';
import type { StoredRequest } from '../requests/requestStore';

export interface Expiry {
  clusterId: string;
  expiresAt: string;
  /** The request that set the end date, and so approved the deletion. */
  approvedIn: string;
  remindedAt?: number;
  /** The end of the one wait for an extension. */
  awaitedUntil?: number;
  /** The database's time when this was read. */
  now: number;
}

function expiryRow(db: Knex, clusterId: string): Knex.QueryBuilder {
  return db('expiries').where({ cluster_id: clusterId });
}

/** Never before a reminder has been out for its full notice. */
export function deletionTimeOf(expiry: Expiry, noticeMs: number): number {
  return Math.max(
    Date.parse(expiry.expiresAt),
    (expiry.remindedAt ?? expiry.now) + noticeMs,
  );
}

export function isDeletionDue(expiry: Expiry, noticeMs: number): boolean {
  return expiry.now >= deletionTimeOf(expiry, noticeMs);
}

export async function findExpiry(
  db: Knex,
  clusterId: string,
): Promise<Expiry | undefined> {
  const row:
    | {
        expires_at: StoredTime;
        approved_in: string;
        reminded_at: StoredTime | null;
        awaited_until: StoredTime | null;
        time: StoredTime;
      }
    | undefined = await expiryRow(db, clusterId).first('*', { time: now(db) });
  return (
    row && {
      clusterId,
      expiresAt: toIso(row.expires_at),
      approvedIn: row.approved_in,
      remindedAt:
        row.reminded_at === null ? undefined : Number(row.reminded_at),
      awaitedUntil:
        row.awaited_until === null ? undefined : Number(row.awaited_until),
      now: Number(row.time),
    }
  );
}

/** A subquery: the end date of the outer query's row in `clusters`. */
export function endDateOfCluster(db: Knex): Knex.QueryBuilder {
  return db('expiries')
    .select('expires_at')
    .where('expiries.cluster_id', db.ref('clusters.cluster_id'));
}

export async function dropEndDate(db: Knex, clusterId: string): Promise<void> {
  await expiryRow(db, clusterId).delete();
}

/** Does nothing unless the request's plan changes the end date. A new one starts afresh, with its own reminder. */
export async function saveEndDate(
  db: Knex,
  { id, clusterId, plan }: StoredRequest,
): Promise<void> {
  const change = plan.changes.find(
    ({ address, path }) => !address && path === 'expiresAt',
  );
  if (!change) {
    return;
  }
  await expiryRow(db, clusterId).whereNot({ approved_in: id }).delete();
  if (typeof change.after === 'string') {
    await db('expiries')
      .insert({
        cluster_id: clusterId,
        expires_at: Date.parse(change.after),
        approved_in: id,
        not_before: 0,
      })
      .onConflict('cluster_id')
      .ignore();
  }
}

/** Takes the expiries that need a reminder or a deletion, and keeps other replicas off them for a while. */
export async function claimDue(
  db: Knex,
  options: { targets: string[]; noticeMs: number; forMs: number },
): Promise<{ clusterId: string; target: string }[]> {
  const { targets, noticeMs, forMs } = options;
  const cluster = db('clusters')
    .select('target')
    .where('clusters.cluster_id', db.ref('expiries.cluster_id'));
  const rows: { cluster_id: string; target: string }[] = await db('expiries')
    .where('expires_at', '<=', now(db, noticeMs))
    .where('not_before', '<=', now(db))
    .where(due =>
      due
        .whereNull('reminded_at')
        .orWhere(told =>
          told
            .where('expires_at', '<=', now(db))
            .where('reminded_at', '<=', now(db, -noticeMs)),
        ),
    )
    .whereExists(cluster.clone().whereIn('target', targets))
    .update({ not_before: now(db, forMs) })
    .returning(['cluster_id', db.raw('? as target', [cluster])]);
  return rows.map(row => ({ clusterId: row.cluster_id, target: row.target }));
}

/** Resolves to false if the end date has been changed meanwhile. */
export async function noteReminded(
  db: Knex,
  { clusterId, approvedIn }: Expiry,
): Promise<boolean> {
  return (
    (await expiryRow(db, clusterId)
      .where({ approved_in: approvedIn })
      .update({ reminded_at: now(db), not_before: 0 })) > 0
  );
}

/** Resolves to false if that was known. */
export async function noteBlocked(
  db: Knex,
  { clusterId, approvedIn }: Expiry,
): Promise<boolean> {
  return (
    (await expiryRow(db, clusterId)
      .where({ approved_in: approvedIn, blocked: false })
      .update({ blocked: true })) > 0
  );
}

export async function noteAwaited(
  db: Knex,
  clusterId: string,
  forMs: number,
): Promise<void> {
  await expiryRow(db, clusterId).update({ awaited_until: now(db, forMs) });
}

/** New owners get a reminder of their own, and its full notice. */
export async function restartNotice(
  db: Knex,
  clusterId: string,
): Promise<void> {
  await expiryRow(db, clusterId).update({
    reminded_at: null,
    awaited_until: null,
    not_before: 0,
  });
}
