import type { JsonObject } from '@backstage/types';
import type { RequestState } from '@slipway/plugin-cluster-common';
import { type AuditEvent, systemActor } from '../audit/entry';
import type { Transaction } from '../database/Database';
import { abandonClaim } from '../inventory/claims';
import { formatClusterRef } from '../inventory/clusterRow';
import { haltSteps } from '../runs/stepStore';
import { type StoredRequest, updateRequest } from './requestStore';

const nextStates: Record<RequestState, RequestState[]> = {
  pending: ['approved', 'rejected', 'expired', 'cancelled'],
  approved: ['running', 'stale', 'cancelled'],
  running: ['converging', 'failed', 'cancelled'],
  converging: ['succeeded', 'failed', 'cancelled'],
  failed: ['running'],
  succeeded: [],
  rejected: [],
  cancelled: [],
  stale: [],
  expired: [],
};

/** States that the page must explain; in the others the message is for the timeline alone. */
const explainedStates: RequestState[] = [
  'rejected',
  'cancelled',
  'stale',
  'expired',
  'failed',
];

export interface Note {
  /** The backend itself, if absent. */
  actor?: string;
  message: string;
  details?: JsonObject;
}

/** What each audit entry about the request is filed under. */
export function auditSubjectOf(
  request: StoredRequest,
): Pick<
  AuditEvent,
  'requestId' | 'campaignId' | 'cluster' | 'owner' | 'provider' | 'environment'
> {
  return {
    requestId: request.id,
    campaignId: request.campaignId,
    cluster: formatClusterRef(request),
    owner: request.owner,
    provider: request.plan.provider,
    environment: request.plan.policy.environment,
  };
}

/** Adds to the audit log, and so to the request's timeline. */
export function noteOnRequest(
  tx: Transaction,
  request: StoredRequest,
  event: AuditEvent['event'],
  { actor = systemActor, message, details }: Note,
): void {
  tx.audit({
    ...auditSubjectOf(request),
    actor,
    event,
    message,
    details: { ...details, digest: request.plan.digest },
  });
  tx.announce('requests');
}

/** The one place where a state changes. The request must be locked. */
export async function moveRequest(
  tx: Transaction,
  request: StoredRequest,
  state: RequestState,
  note: Note,
): Promise<void> {
  if (!nextStates[request.state].includes(state)) {
    throw new Error(`A request cannot go from ${request.state} to ${state}`);
  }
  await updateRequest(tx.db, request.id, {
    state,
    message: explainedStates.includes(state) ? note.message : undefined,
  });
  const midWrite =
    request.state === 'running' &&
    state !== 'converging' &&
    (await haltSteps(tx.db, request.id));
  if (state === 'failed' || state === 'cancelled') {
    await abandonClaim(tx, request, { midWrite });
  }
  noteOnRequest(tx, request, `request.${state}`, note);
}

export function cancelRequest(
  tx: Transaction,
  request: StoredRequest,
  actor: string,
  how = 'Cancelled',
): Promise<void> {
  const message = ['running', 'converging'].includes(request.state)
    ? `${how}. Its run had begun, and what the steps did is not undone.`
    : `${how}. Nothing had been changed.`;
  return moveRequest(tx, request, 'cancelled', { actor, message });
}
