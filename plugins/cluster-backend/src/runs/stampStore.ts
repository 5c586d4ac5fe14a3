import type { RequestState } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { now } from '../database/clock';
import { runsIn } from './runStore';

/** A run's id, and a few short values that differ once there is something new to decide about it. */
export type RunStamp = { id: string } & Record<string, unknown>;

function stampsIn(
  db: Knex,
  states: RequestState[],
  leaseMs: number,
): Knex.QueryBuilder {
  return runsIn(db, states)
    .leftJoin('targets', 'targets.name', 'requests.target')
    .select('requests.id', 'launch', 'turn', 'paused', 'due_at')
    .select('error', 'needs_operator', {
      observed: db.raw('observed_until > ?', [now(db)]),
      down: db.raw('failing_since <= ?', [now(db, -leaseMs)]),
    })
    .orderBy('number');
}

function withCluster(stamps: Knex.QueryBuilder): Knex.QueryBuilder {
  return stamps
    .leftJoin('clusters', 'clusters.cluster_id', 'requests.cluster_id')
    .select('phase', 'observation_hash');
}

/** Of the runs that wait for a slot, or for their target to come back. */
export function readStampsInLine(
  db: Knex,
  leaseMs: number,
): Promise<RunStamp[]> {
  return stampsIn(db, ['approved', 'running'], leaseMs).where(either =>
    either.where({ turn: 'waiting' }).orWhere({ turn: 'aside', paused: true }),
  );
}

export function readDeferredStamps(
  db: Knex,
  leaseMs: number,
): Promise<RunStamp[]> {
  return withCluster(stampsIn(db, ['running'], leaseMs))
    .join('step_waits', 'step_waits.request_id', 'requests.id')
    .where({ turn: 'deferred', passed: false })
    .select('step_id', 'confirmed');
}

export function readConvergingStamps(
  db: Knex,
  leaseMs: number,
): Promise<RunStamp[]> {
  return withCluster(stampsIn(db, ['converging'], leaseMs)).select({
    due: db.raw('due_at <= ?', [now(db)]),
  });
}
