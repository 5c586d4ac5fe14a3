import type { AuditEntry, ChangeKind } from '@slipway/plugin-cluster-common';
import type { StoredTime } from '../database/clock';
import { outsideActor } from './entry';

/** Copies of parts of the hashed text, for filters. */
export interface FilterColumns {
  at: StoredTime;
  actor: string;
  event: string;
  request_id: string | null;
  target: string | null;
  name: string | null;
  owner: string | null;
  provider: string | null;
  environment: string | null;
  change_kind: ChangeKind | null;
}

export interface EntryRow extends FilterColumns {
  sequence: number;
  text: string;
  hash: string;
}

/** Only an entry that is a row of the report has one. */
function changeKindOf(entry: AuditEntry): ChangeKind | null {
  if (entry.event !== 'request.approved') {
    return entry.actor === outsideActor ? 'outside' : null;
  }
  const route = entry.details?.route;
  return route === 'automatic' || route === 'emergency' ? route : 'approved';
}

export function filterColumnsOf(entry: AuditEntry): FilterColumns {
  // An entry about a whole target, such as a gap in its observation, names it in the details.
  const place = entry.cluster ?? entry.details?.target;
  const [target = null, name = null] =
    typeof place === 'string' ? place.split('/') : [];
  return {
    at: Date.parse(entry.at),
    actor: entry.actor.toLowerCase(),
    event: entry.event,
    request_id: entry.requestId ?? null,
    target,
    name,
    owner: entry.owner ?? null,
    provider: entry.provider ?? null,
    environment: entry.environment ?? null,
    change_kind: changeKindOf(entry),
  };
}
