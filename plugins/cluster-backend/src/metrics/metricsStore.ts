import { openStates, type RequestState } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';

export interface RequestCount {
  target: string;
  state: RequestState;
  count: number;
}

export async function countOpenRequests(db: Knex): Promise<RequestCount[]> {
  const rows: RequestCount[] = await db('requests')
    .whereIn('state', openStates)
    .groupBy('target', 'state')
    .select('target', 'state', db.raw('count(*) as count'));
  // PostgreSQL returns a count as text.
  return rows.map(row => ({ ...row, count: Number(row.count) }));
}
