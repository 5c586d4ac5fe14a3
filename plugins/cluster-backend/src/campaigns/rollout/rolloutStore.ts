import {
  type ClusterStatus,
  openStates,
  type RequestState,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { StoredTime } from '../../database/clock';
import { type MemberRow, membersOf } from '../memberStore';
import { leastGuardedFirst } from '../planning/planningStore';

/** A member whose request has ended, with the cluster as it is stored now. */
export interface EndedRow extends MemberRow {
  request_state: RequestState;
  request_message: string | null;
  ended_at: StoredTime;
  /** Null if Slipway no longer manages the cluster. */
  phase: ClusterStatus['phase'] | null;
  health: ClusterStatus['health'] | null;
}

function underWay(db: Knex, campaignId: string): Knex.QueryBuilder {
  return db({ m: 'campaign_members' })
    .join({ r: 'requests' }, 'r.id', 'm.request_id')
    .where('m.campaign_id', campaignId)
    .whereIn('m.state', ['running', 'soaking']);
}

export function readEnded(db: Knex, campaignId: string): Promise<EndedRow[]> {
  return underWay(db, campaignId)
    .leftJoin({ c: 'clusters' }, 'c.cluster_id', 'r.cluster_id')
    .whereNotIn('r.state', openStates)
    .select('m.*', 'c.phase', 'c.health', {
      request_state: 'r.state',
      request_message: 'r.message',
      ended_at: 'r.updated_at',
    });
}

export function findUnbegunRequestIds(
  db: Knex,
  campaignId: string,
): Promise<string[]> {
  return underWay(db, campaignId).where('r.state', 'approved').pluck('r.id');
}

/** The requests that wait for a run slot. Those that wait for their target stand in nobody's way. */
export async function countInLine(
  db: Knex,
  campaignId: string,
): Promise<number> {
  const [{ total }] = await underWay(db, campaignId)
    .join('runs', 'runs.request_id', 'r.id')
    .where({ 'r.state': 'approved', 'runs.paused': false })
    .count({ total: '*' });
  return Number(total);
}

function waitingOf(db: Knex, campaignId: string): Knex.QueryBuilder {
  return membersOf(db, campaignId).where({ state: 'waiting' });
}

export function readWaiting(
  db: Knex,
  campaignId: string,
  next: { wave: number; exceptOn: string[]; limit: number },
): Promise<MemberRow[]> {
  return waitingOf(db, campaignId)
    .where({ wave: next.wave })
    .whereNotIn('target', next.exceptOn)
    .orderBy('position')
    .limit(next.limit);
}

/** The first that has a member waiting. */
export async function findNextWave(
  db: Knex,
  campaignId: string,
): Promise<number | undefined> {
  return (await waitingOf(db, campaignId).orderBy('wave').first('wave'))?.wave;
}

export async function moveIntoCanary(
  db: Knex,
  campaignId: string,
  { wave, count }: { wave: number; count: number },
): Promise<void> {
  const chosen = waitingOf(db, campaignId)
    .where({ wave })
    .select('position')
    .orderByRaw(leastGuardedFirst)
    .limit(count);
  await membersOf(db, campaignId)
    .whereIn('position', chosen)
    .update({ wave: 0 });
}
