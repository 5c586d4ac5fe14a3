import type { Knex } from 'knex';
import { now } from '../database/clock';
import type { Made } from '../providers/records';

export async function recordMade(
  db: Knex,
  clusterId: string,
  made: Made,
): Promise<void> {
  await db('ledger')
    .insert({
      cluster_id: clusterId,
      kind: made.kind,
      id: made.id,
      recorded_at: now(db),
    })
    .onConflict(['cluster_id', 'kind', 'id'])
    .merge();
}

export async function forgetMade(
  db: Knex,
  clusterId: string,
  { kind, id }: Made,
): Promise<void> {
  await db('ledger').where({ cluster_id: clusterId, kind, id }).delete();
}

export function readLedger(db: Knex, clusterId: string): Promise<Made[]> {
  return db('ledger')
    .where({ cluster_id: clusterId })
    .orderBy(['recorded_at', 'kind', 'id'])
    .select('kind', 'id');
}

/** A subquery: the ledger of the outer query's row in `clusters`. */
export function ledgerOfCluster(db: Knex): Knex.QueryBuilder {
  return db('ledger').where('ledger.cluster_id', db.ref('clusters.cluster_id'));
}
