import type { Knex } from 'knex';
import { type ClusterStamp, stampsOf } from '../costs/holdingStore';
import type { ClusterRow } from '../inventory/clusterRow';

export type Count<Column extends keyof ClusterRow> = {
  [Key in Column]: NonNullable<ClusterRow[Key]>;
} & { clusters: number };

/** A managed cluster, without its documents. */
export type Stamp = ClusterStamp & Pick<ClusterRow, 'owner'>;

/** One count for each combination of the columns' values. A cluster that lacks one is left out. */
export async function countClusters<Column extends keyof ClusterRow>(
  rows: Knex.QueryBuilder,
  ...columns: Column[]
): Promise<Count<Column>[]> {
  columns.forEach(column => rows.whereNotNull(column));
  rows.select(columns).count({ clusters: '*' }).groupBy(columns);
  const counts: Count<Column>[] = await rows;
  // PostgreSQL returns a count as text.
  return counts.map(count => ({ ...count, clusters: Number(count.clusters) }));
}

export function readStamps(rows: Knex.QueryBuilder): Promise<Stamp[]> {
  return stampsOf(rows).select('owner').whereNotNull('cluster_id');
}

/** A ready one if there is any: in mid-upgrade, a provider may answer for the version to come. */
export function findClusterRunning(
  db: Knex,
  where: { target: string; version: string },
): Promise<ClusterRow | undefined> {
  return db<ClusterRow>('clusters')
    .where(where)
    .whereNotNull('revision')
    .orderByRaw("phase <> 'ready', name")
    .first();
}
