import type { Knex } from 'knex';
import { now, type StoredTime, toIso } from '../database/clock';

/** How well Slipway sees a target. */
export interface Sight {
  observed: boolean;
  lastSeenAt?: string;
  error?: string;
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
      error: null,
    })
    .onConflict('name')
    .merge();
}

export async function markUnobserved(
  db: Knex,
  name: string,
  error: string,
): Promise<void> {
  await db('targets')
    .insert({ name, observed_until: 0, error })
    .onConflict('name')
    .merge();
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
    rows.map(row => [
      row.name,
      {
        observed: Number(row.observed_until) > Number(row.time),
        lastSeenAt: toIso(row.last_seen_at),
        error: row.error ?? undefined,
      },
    ]),
  );
}
