import type {
  ClusterEndpoint,
  ClusterStatus,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { ClusterRow } from '../inventory/clusterRow';
import type { ConnectedTarget } from './Targets';

/** Of those among `rows` whose API server and its CA are known. */
export async function readEndpoints(
  { connection }: ConnectedTarget,
  rows: Knex.QueryBuilder,
): Promise<ClusterEndpoint[]> {
  const authorities = await connection.authorities?.();
  const clusters: Pick<ClusterRow, 'name' | 'status'>[] = await rows
    .select('name', 'status')
    .orderBy('name');
  return clusters.flatMap(({ name, status }) => {
    const { apiServer, authority = authorities?.get(name) }: ClusterStatus =
      JSON.parse(status);
    return apiServer && authority ? [{ name, apiServer, authority }] : [];
  });
}
