import type { Health } from '@slipway/plugin-cluster-common';
import type { MemberRow } from '../memberStore';
import type { EndedRow } from './rolloutStore';

export type Judgement = Pick<MemberRow, 'state'> &
  Partial<Pick<MemberRow, 'message' | 'well_since'>>;

export interface Watch {
  /** By the database's clock. */
  now: number;
  isObserved: boolean;
  /** Absent where health plays no part, as in an adoption. */
  soakMs?: number;
  /** How long a cluster may take to get well. */
  patienceMs: number;
}

const worstFirst: Health[] = ['unhealthy', 'unknown', 'degraded', 'healthy'];

/** The change is not to blame for what ailed the cluster before it. */
function isWell(health: Health, before: Health): boolean {
  return worstFirst.indexOf(health) >= worstFirst.indexOf(before);
}

function failed(message: string): Judgement {
  return { state: 'failed', message };
}

function judgeHealth(
  member: EndedRow,
  { now, soakMs, patienceMs }: Required<Watch>,
): Judgement {
  const { phase, health, well_since: wellSince } = member;
  if (health === null || phase === 'missing' || phase === 'deleting') {
    return failed('It was deleted or released before its soak was over.');
  }
  if (isWell(health, member.health_before ?? 'healthy')) {
    const since = Number(wellSince ?? now);
    return now - since >= soakMs
      ? { state: 'succeeded' }
      : { state: 'soaking', well_since: since };
  }
  if (wellSince !== null && health !== 'unknown') {
    return failed(`It turned ${health} after the change.`);
  }
  return now > Number(member.ended_at) + soakMs + patienceMs
    ? failed(`Its health was still ${health} when its time was up.`)
    : { state: 'soaking' };
}

/** What becomes of a member whose request has ended. Pure. */
export function judgeMember(member: EndedRow, watch: Watch): Judgement {
  const { request_state: outcome, request_message: message } = member;
  if (outcome === 'stale') {
    return { state: 'skipped', message };
  }
  if (outcome !== 'succeeded') {
    return { state: outcome === 'failed' ? 'failed' : 'cancelled', message };
  }
  const { soakMs, isObserved } = watch;
  if (soakMs === undefined) {
    return { state: 'succeeded' };
  }
  // An old sight neither passes nor fails a cluster.
  return isObserved
    ? judgeHealth(member, { ...watch, soakMs })
    : { state: 'soaking' };
}
