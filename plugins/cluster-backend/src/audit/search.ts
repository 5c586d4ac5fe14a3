import type {
  AuditEntry,
  AuditFilter,
  Page,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { z } from 'zod';
import { decodeCursor, readPage } from '../database/cursor';
import type { Grants } from '../permissions/Grants';
import { batchSize, parseEntry } from './chain';
import type { EntryRow } from './entryRow';

export interface Paging {
  limit: number;
  cursor?: string;
}

const normalize = (typed: string): string => typed.trim().toLowerCase();

/** The entries that match the filter, of those that the caller may see. */
export function matchingEntries(
  db: Knex,
  grants: Grants<'audit'>,
  filter: AuditFilter,
): Knex.QueryBuilder {
  const rows = grants.narrow('audit', db('audit_entries'));
  const equalities = {
    environment: filter.environment,
    target: filter.target,
    name: filter.name,
    request_id: filter.requestId,
  };
  for (const [column, value] of Object.entries(equalities)) {
    if (value) {
      rows.where(column, normalize(value));
    }
  }
  if (filter.from) {
    rows.where('at', '>=', Date.parse(filter.from));
  }
  if (filter.until) {
    rows.where('at', '<', Date.parse(filter.until));
  }
  if (filter.actor) {
    const actor = normalize(filter.actor);
    rows.whereIn('actor', [actor, `user:${actor}`, `user:default/${actor}`]);
  }
  if (filter.event) {
    const prefix = `${normalize(filter.event)}.`;
    rows.whereRaw("substr(event || '.', 1, ?) = ?", [prefix.length, prefix]);
  }
  return rows;
}

function newestFirst(
  rows: Knex.QueryBuilder,
  before?: number,
): Knex.QueryBuilder {
  rows.orderBy('sequence', 'desc');
  return before === undefined ? rows : rows.where('sequence', '<', before);
}

export function readRowPage(
  matching: Knex.QueryBuilder,
  { limit, cursor }: Paging,
): Promise<Page<EntryRow>> {
  const before = cursor ? decodeCursor(cursor, z.int32()) : undefined;
  return readPage<EntryRow>({
    matching,
    following: rows => newestFirst(rows, before),
    positionOf: row => row.sequence,
    limit,
  });
}

/** Holds no connection between batches, so a slow download costs the pool nothing. */
export async function* readRowBatches(
  matching: Knex.QueryBuilder,
): AsyncGenerator<EntryRow[]> {
  let rows: EntryRow[] = [];
  do {
    const before = rows.at(-1)?.sequence;
    rows = await newestFirst(matching.clone(), before).limit(batchSize);
    yield rows;
  } while (rows.length === batchSize);
}

export async function listEntries(
  matching: Knex.QueryBuilder,
  paging: Paging,
): Promise<Page<AuditEntry>> {
  const page = await readRowPage(matching, paging);
  return { ...page, items: page.items.map(parseEntry) };
}

export async function* streamEntries(
  matching: Knex.QueryBuilder,
): AsyncGenerator<AuditEntry[]> {
  for await (const rows of readRowBatches(matching)) {
    yield rows.map(parseEntry);
  }
}
