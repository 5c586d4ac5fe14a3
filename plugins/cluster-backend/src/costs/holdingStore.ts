import {
  type ClusterRef,
  openStates,
  type Plan,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { isPostgres } from '../database/dialect';
import type { Stamp } from './DerivedCache';
import type { StoredCluster } from './usageOf';

export type ClusterStamp = Stamp & ClusterRef;

export interface Claim extends Stamp, ClusterRef {
  plan: Plan;
  /** The cluster of that name now, whoever owns it. */
  cluster?: StoredCluster;
}

type ClaimRow = Stamp &
  ClusterRef & { plan: string; spec: string | null; status: string };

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

/** A stored plan never changes, so a claim changes only with its cluster. */
function claimStamps(db: Knex): Knex.QueryBuilder {
  return db({ r: 'requests' })
    .leftJoin({ c: 'clusters' }, { 'c.target': 'r.target', 'c.name': 'r.name' })
    .select({
      key: 'r.id',
      version: db.raw(
        "case when c.name is null then '' else c.observation_hash end",
      ),
    });
}

/**
 * The requests that may yet change what an owner has. A run that was cut short
 * may have written, so it is among them until its target has been watched for `settleMs` more.
 */
export function findClaimsOf(
  db: Knex,
  owner: string,
  settleMs: number,
): Promise<Stamp[]> {
  return claimStamps(db)
    .leftJoin({ t: 'targets' }, 't.name', 'r.target')
    .where('r.next_owner', owner)
    .where(either =>
      either.whereIn('r.state', openStates).orWhere(ended =>
        ended
          .whereIn('r.state', ['failed', 'cancelled'])
          .whereRaw('r.updated_at + ? > coalesce(t.last_seen_at, 0)', [
            Math.round(settleMs),
          ])
          .whereExists(db('steps').where('request_id', db.ref('r.id'))),
      ),
    );
}

export function findOpenClaimsOn(
  db: Knex,
  targets: string[],
): Promise<Stamp[]> {
  return claimStamps(db)
    .whereIn('r.target', targets)
    .whereIn('r.state', openStates);
}

export async function readClaims(db: Knex, stamps: Stamp[]): Promise<Claim[]> {
  const rows: ClaimRow[] = await claimStamps(db)
    .select('r.target', 'r.name', 'r.plan', 'c.spec', 'c.status')
    .whereIn(
      'r.id',
      stamps.map(({ key }) => key),
    );
  return rows.map(({ plan, spec, status, ...claim }) => ({
    ...claim,
    plan: JSON.parse(plan),
    cluster: spec === null ? undefined : { spec, status },
  }));
}

/** Takes a query of `clusters`. */
export function stampsOf(rows: Knex.QueryBuilder): Knex.QueryBuilder {
  return rows.select('target', 'name', {
    key: rows.client.raw("target || '/' || name"),
    version: 'observation_hash',
  });
}

export function findClustersOf(
  db: Knex,
  owner: string,
): Promise<ClusterStamp[]> {
  return stampsOf(db('clusters')).where({ owner }).whereNotNull('cluster_id');
}

/** Discovered ones too. */
export function findClustersOn(
  db: Knex,
  targets: string[],
): Promise<ClusterStamp[]> {
  return stampsOf(db('clusters'))
    .whereIn('target', targets)
    .whereNot({ phase: 'missing' });
}

export function readClusters(
  db: Knex,
  refs: ClusterRef[],
): Promise<(ClusterStamp & StoredCluster)[]> {
  return stampsOf(db('clusters'))
    .select('spec', 'status')
    .whereIn(
      ['target', 'name'],
      refs.map(({ target, name }) => [target, name]),
    );
}
