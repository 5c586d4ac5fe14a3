import type { Knex } from 'knex';
import { now, type StoredTime, toIso } from '../database/clock';

/** How well Slipway sees a target. */
export interface Sight {
  observed: boolean;
  lastSeenAt?: string;
  error?: string;
}

/** Why a target cannot be used. */
export interface Outage {
  message: string;
  /** It will not pass until somebody acts. */
  needsOperator: boolean;
}

/** The sight runs out by itself, so a dead observer leaves nothing looking current. */
export async function markObserved(
  db: Knex,
  name: string,
  forMs: number,
): Promise<void> {
  await db('targets')
    .insert({
      name,
      observed_until: now(db, forMs),
      last_seen_at: now(db),
    })
    .onConflict('name')
    .merge();
}

export async function markUnobserved(
  db: Knex,
  name: string,
  outage: Outage,
): Promise<void> {
  const change = {
    observed_until: 0,
    error: outage.message,
    needs_operator: outage.needsOperator,
  };
  await db('targets')
    .insert({ name, ...change, failing_since: now(db) })
    .onConflict('name')
    .merge({
      ...change,
      failing_since: db.raw('coalesce(targets.failing_since, ?)', [now(db)]),
    });
}

export async function markRecovered(db: Knex, name: string): Promise<void> {
  await db('targets')
    .where({ name })
    .update({ failing_since: null, error: null });
}

/** A target is down once it has failed its observer for `graceMs`. Less is a passing fault. */
export async function findOutage(
  db: Knex,
  name: string,
  graceMs: number,
): Promise<Outage | undefined> {
  const row: { error: string; needs_operator: boolean } | undefined = await db(
    'targets',
  )
    .where({ name })
    .where('failing_since', '<=', now(db, -graceMs))
    .first();
  return (
    row && { message: row.error, needsOperator: Boolean(row.needs_operator) }
  );
}

/** By target name, with those that have left the config. */
export async function readSights(db: Knex): Promise<Map<string, Sight>> {
  const rows: {
    name: string;
    observed_until: StoredTime;
    last_seen_at: StoredTime | null;
    error: string | null;
    time: StoredTime;
  }[] = await db('targets').select('*', { time: now(db) });
  return new Map(
    rows.map(row => {
      const observed = Number(row.observed_until) > Number(row.time);
      const error = observed ? undefined : (row.error ?? undefined);
      return [
        row.name,
        { observed, lastSeenAt: toIso(row.last_seen_at), error },
      ];
    }),
  );
}
