import type {
  ClusterRef,
  ClusterStatus,
  Environment,
  Health,
  Phase,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { Observation } from '../providers/provider';

export interface ClusterRow extends ClusterRef {
  provider: string;
  cluster_id: string | null;
  owner: string;
  environment: Environment;
  spec: string;
  status: string;
  phase: Phase;
  health: Health;
  external_id: string | null;
  mark: string | null;
  revision: string | null;
  observation_hash: string | null;
}

type StatusColumns = Pick<ClusterRow, 'status' | 'phase' | 'health'>;

export function formatClusterRef({ target, name }: ClusterRef): string {
  return `${target}/${name}`;
}

export function clusterRow(
  db: Knex,
  { target, name }: ClusterRef,
): Knex.QueryBuilder<ClusterRow, ClusterRow[]> {
  return db<ClusterRow, ClusterRow[]>('clusters').where({ target, name });
}

/** Phase and health have columns of their own, for the filters. */
export function statusColumns(status: ClusterStatus): StatusColumns {
  return {
    status: JSON.stringify(status),
    phase: status.phase,
    health: status.health,
  };
}

/** The columns of a managed cluster that the target does not show. */
export function unseenColumns(
  phase: Phase,
  message: string,
): StatusColumns & Pick<ClusterRow, 'revision' | 'observation_hash'> {
  return {
    ...statusColumns({
      phase,
      health: 'unknown',
      message,
      facts: [],
      pools: [],
      conditions: [],
      problems: [],
    }),
    revision: null,
    observation_hash: null,
  };
}

export function observationOf(row: ClusterRow): Observation | undefined {
  if (row.external_id === null || row.revision === null) {
    return undefined;
  }
  return {
    name: row.name,
    externalId: row.external_id,
    mark: row.mark ?? undefined,
    spec: JSON.parse(row.spec),
    status: JSON.parse(row.status),
    revision: JSON.parse(row.revision),
  };
}
