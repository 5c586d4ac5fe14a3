import {
  type ClusterRef,
  openStates,
  type Plan,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { isPostgres } from '../database/dialect';
import type { ClusterRow } from '../inventory/clusterRow';
import type { StoredCluster } from './usageOf';

export interface Claim extends ClusterRef {
  plan: Plan;
  /** The cluster of that name now, whoever owns it. */
  cluster?: StoredCluster;
}

type ClaimRow = ClusterRef & {
  plan: string;
  spec: string | null;
  status: string;
};

/** Lasts until the transaction ends. SQLite runs one transaction at a time anyway. */
export async function lockBudgets(
  db: Knex.Transaction,
  owner: string,
): Promise<void> {
  if (isPostgres(db)) {
    await db.raw('select pg_advisory_xact_lock(hashtextextended(?, 0))', [
      `cluster budgets of ${owner}`,
    ]);
  }
}

async function readClaims(
  db: Knex,
  narrow: (requests: Knex.QueryBuilder) => void,
): Promise<Claim[]> {
  const rows: ClaimRow[] = await db({ r: 'requests' })
    .leftJoin({ c: 'clusters' }, { 'c.target': 'r.target', 'c.name': 'r.name' })
    .leftJoin({ t: 'targets' }, 't.name', 'r.target')
    .select('r.target', 'r.name', 'r.plan', 'c.spec', 'c.status')
    .where(narrow);
  return rows.map(({ target, name, plan, spec, status }) => ({
    target,
    name,
    plan: JSON.parse(plan),
    cluster: spec === null ? undefined : { spec, status },
  }));
}

/**
 * The requests that may yet change what an owner has. A run that was cut short
 * may have written, so it is among them until its target has been watched for `settleMs` more.
 */
export function readClaimsOf(
  db: Knex,
  owner: string,
  settleMs: number,
): Promise<Claim[]> {
  return readClaims(db, requests =>
    requests.where('r.next_owner', owner).where(either =>
      either.whereIn('r.state', openStates).orWhere(ended =>
        ended
          .whereIn('r.state', ['failed', 'cancelled'])
          .whereRaw('r.updated_at + ? > coalesce(t.last_seen_at, 0)', [
            Math.round(settleMs),
          ])
          .whereExists(db('steps').where('request_id', db.ref('r.id'))),
      ),
    ),
  );
}

export function readClustersOf(
  db: Knex,
  owner: string,
): Promise<(ClusterRef & StoredCluster)[]> {
  return db<ClusterRow>('clusters')
    .select('target', 'name', 'spec', 'status')
    .where({ owner })
    .whereNotNull('cluster_id');
}

export function readOpenClaimsOn(
  db: Knex,
  targets: string[],
): Promise<Claim[]> {
  return readClaims(db, requests =>
    requests.whereIn('r.target', targets).whereIn('r.state', openStates),
  );
}

/** Discovered ones too. */
export function readSpecsOn(
  db: Knex,
  targets: string[],
): Promise<Pick<ClusterRow, 'target' | 'name' | 'spec'>[]> {
  return db<ClusterRow>('clusters')
    .select('target', 'name', 'spec')
    .whereIn('target', targets)
    .whereNot({ phase: 'missing' });
}
