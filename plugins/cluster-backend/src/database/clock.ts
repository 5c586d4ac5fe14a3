import type { Knex } from 'knex';
import { isPostgres } from './dialect';

/** PostgreSQL returns a `bigint` as text, SQLite as a number. */
export type StoredTime = number | string;

/** The database's time in milliseconds, the one clock that replicas share. */
export function now(db: Knex, offsetMs = 0): Knex.Raw {
  const current = isPostgres(db)
    ? 'extract(epoch from clock_timestamp())'
    : "unixepoch('subsec')";
  return db.raw(`(cast(${current} * 1000 as bigint) + ?)`, [
    Math.round(offsetMs),
  ]);
}

export async function readClock(db: Knex): Promise<number> {
  const [row]: { time: StoredTime }[] = await db.select({ time: now(db) });
  return Number(row.time);
}

export function toIso(time: StoredTime): string;
export function toIso(time: StoredTime | null): string | undefined;
export function toIso(time: StoredTime | null): string | undefined {
  return time === null ? undefined : new Date(Number(time)).toISOString();
}
