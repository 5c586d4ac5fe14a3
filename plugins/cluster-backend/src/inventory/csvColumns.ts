import type { ClusterSummary } from '@slipway/plugin-cluster-common';
import { type Columns, timeCell } from '../http/csv';

/** The first four are those of a bulk adoption's file. */
export const clusterColumns: Columns<ClusterSummary> = {
  target: cluster => cluster.target,
  name: cluster => cluster.name,
  owner: cluster => cluster.owner,
  environment: cluster => cluster.environment,
  provider: cluster => cluster.provider,
  managed: cluster => `${cluster.managed}`,
  phase: ({ status }) => status.phase,
  health: ({ status }) => status.health,
  version: ({ status }) => status.version,
  min_nodes: ({ status }) => status.size?.nodes.min,
  max_nodes: ({ status }) => status.size?.nodes.max,
  drifted: cluster => `${cluster.drifted}`,
  end_date_utc: cluster => timeCell(cluster.expiresAt),
  last_seen_utc: ({ status }) => timeCell(status.lastSeen?.at),
  message: ({ status }) => status.message,
};
