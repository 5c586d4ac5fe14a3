import type {
  BriefStatus,
  ClusterSummary,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { type StoredTime, toIso } from '../database/clock';
import { endDateOfCluster } from '../expiry/expiryStore';
import type { Sight } from '../targets/sightStore';
import type { ClusterRow } from './clusterRow';

const summaryColumns = [
  'target',
  'name',
  'provider',
  'cluster_id',
  'owner',
  'environment',
  'brief_status',
  'drift',
] as const;

export type SummaryRow = Pick<ClusterRow, (typeof summaryColumns)[number]> & {
  expires_at: StoredTime | null;
};

export function selectSummary(
  db: Knex,
  rows: Knex.QueryBuilder,
): Knex.QueryBuilder {
  return rows.select(...summaryColumns, { expires_at: endDateOfCluster(db) });
}

export function currentStatus<Status extends BriefStatus>(
  stored: Status,
  sight?: Sight,
): Status {
  if (sight?.observed) {
    return stored;
  }
  return {
    ...stored,
    phase: 'unknown',
    health: 'unknown',
    progress: undefined,
    message: `Its target is not being observed. ${sight?.error ?? ''}`.trim(),
    lastSeen: sight?.lastSeenAt
      ? { at: sight.lastSeenAt, phase: stored.phase, health: stored.health }
      : undefined,
  };
}

export function summarise(
  row: SummaryRow,
  sights: Map<string, Sight>,
): ClusterSummary {
  const { target, name, provider, owner, environment } = row;
  const status = currentStatus(
    JSON.parse(row.brief_status),
    sights.get(target),
  );
  return {
    target,
    name,
    provider,
    owner,
    environment,
    managed: row.cluster_id !== null,
    drifted: row.drift !== null,
    expiresAt: toIso(row.expires_at),
    status,
  };
}
