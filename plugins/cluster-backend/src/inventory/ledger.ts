import type { Knex } from 'knex';
import { now } from '../database/clock';

export async function recordMade(
  db: Knex,
  clusterId: string,
  made: { kind: string; id: string },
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

export function readLedger(
  db: Knex,
  clusterId: string,
): Promise<{ kind: string; id: string }[]> {
  return db('ledger')
    .where({ cluster_id: clusterId })
    .orderBy(['recorded_at', 'kind', 'id'])
    .select('kind', 'id');
}

/** A subquery: the ledger of the outer query's row in `clusters`. */
export function ledgerOfCluster(db: Knex): Knex.QueryBuilder {
  return db('ledger').where('ledger.cluster_id', db.ref('clusters.cluster_id'));
}
