import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import {
  type AuditEntry,
  requestPagePath,
} from '@slipway/plugin-cluster-common';
import { uniq } from 'lodash';
import { systemActor } from '../audit/entry';
import { formatClusterRef } from '../inventory/clusterRow';
import type { StoredRequest } from '../requests/requestStore';
import { groupsOf } from '../requests/reviews';
import {
  type Audience,
  emergencyTurn,
  toldByCampaign,
  type Turn,
  turns,
} from './turns';

function handsOver({ plan, owner }: StoredRequest): boolean {
  return plan.owner !== owner;
}

function turnOf(entry: AuditEntry, request: StoredRequest): Turn | undefined {
  const turn = turns[entry.event];
  const { operation } = request.intent;
  const withoutVotes = request.plan.reviews.length === 0;
  // Owners hear that they may lose the cluster as early as there is anything to hear.
  const alsoToOwner =
    operation === 'delete' || operation === 'release' || handsOver(request)
      ? { ...turn, to: [...turn.to, 'owner' as const] }
      : turn;

  switch (entry.event) {
    case 'request.pending':
      return withoutVotes ? undefined : alsoToOwner;
    case 'request.approved':
      if (request.emergency) {
        return emergencyTurn;
      }
      return withoutVotes ? alsoToOwner : turn;
    case 'request.running':
      // A first run follows its approval at once.
      return entry.actor === systemActor ? undefined : turn;
    default:
      return turn;
  }
}

export function mayBeTold({ event, campaignId }: AuditEntry): boolean {
  return event in turns && !(campaignId && toldByCampaign.includes(event));
}

/**
 * Holds no reason, comment or provider's message: notifications go on to mail
 * and chat, where such text would be read as markup.
 */
export function notificationFor(
  entry: AuditEntry,
  request: StoredRequest,
  approvers: string[],
): NotificationSendOptions | undefined {
  const turn = turnOf(entry, request);
  if (!turn) {
    return undefined;
  }
  const { intent, plan, owner } = request;
  const audiences: Record<Audience, string[]> = {
    // The owners stand in for the requester of a deletion at an end date.
    requester: [request.approvedIn ? owner : request.requester],
    // Both of them, in a hand-over.
    owner: [owner, plan.owner ?? owner],
    reviewers: groupsOf(plan.reviews),
    approvers,
  };
  // An action is one of the provider's own ids, or the plan would have had an error.
  const operation =
    intent.operation === 'operate' ? intent.action : intent.operation;
  return {
    recipients: {
      type: 'entity',
      entityRef: uniq(turn.to.flatMap(audience => audiences[audience])),
      excludeEntityRef: entry.actor === systemActor ? undefined : entry.actor,
    },
    payload: {
      title: `${turn.headline}: ${handsOver(request) ? 'hand over' : operation} ${formatClusterRef(request)}`,
      description: `A ${plan.policy.environment} cluster of ${owner}. ${turn.next}`,
      link: requestPagePath(request.id),
      topic: 'Cluster requests',
      severity: turn.severity ?? 'normal',
      // A repeat after a crash then replaces the first.
      scope: `cluster-audit-${entry.sequence}`,
    },
  };
}
