import type { JsonObject } from '@backstage/types';
import { campaignLimits } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { chunk, uniq } from 'lodash';
import type { ClusterRow } from '../../inventory/clusterRow';
import { refuse } from './refuse';

/** A fresh query on the clusters that a filter and the caller's rights leave. */
export type Rows = () => Knex.QueryBuilder;

const columns = [
  'target',
  'name',
  'cluster_id',
  'owner',
  'environment',
  'spec_environment',
] as const;

export type FleetRow = Pick<ClusterRow, (typeof columns)[number]>;

const batchSize = 250;

/** By name, with one batch of specs in memory at a time. Refuses none, and too many. */
export async function mapClusters<Result>(
  rows: Rows,
  resultOf: (cluster: FleetRow, spec: JsonObject) => Result,
): Promise<Result[]> {
  const [{ count }] = await rows().count({ count: '*' });
  if (Number(count) > campaignLimits.members) {
    refuse(
      'too-many-members',
      'filter',
      `The filter matches ${Number(count).toLocaleString('en')} clusters, and a campaign takes at most ${campaignLimits.members.toLocaleString('en')}. Narrow it, for instance to one target.`,
    );
  }

  const results: Result[] = [];
  let last: FleetRow | undefined;
  do {
    const rest = last
      ? rows().whereRaw('(name, target) > (?, ?)', [last.name, last.target])
      : rows();
    const batch: (FleetRow & Pick<ClusterRow, 'spec'>)[] = await rest
      .select(...columns, 'spec')
      .orderBy(['name', 'target'])
      .limit(batchSize);
    for (const { spec, ...cluster } of batch) {
      results.push(resultOf(cluster, JSON.parse(spec)));
    }
    last = batch[batchSize - 1];
  } while (last);

  if (results.length === 0) {
    refuse('no-members', 'filter', 'No cluster matches the filter.');
  }
  return results;
}

/** The clusters of these names, on any target. */
export async function readNamed(
  rows: Rows,
  names: string[],
): Promise<FleetRow[]> {
  const found: FleetRow[][] = [];
  for (const batch of chunk(uniq(names), batchSize)) {
    found.push(
      await rows()
        .select(...columns)
        .whereIn('name', batch)
        .orderBy('target'),
    );
  }
  return found.flat();
}
