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

type Audience = 'requester' | 'owner' | 'reviewers';

interface Turn {
  to: Audience[];
  headline: string;
  next: string;
  severity?: 'high';
}

const turns: Record<string, Turn> = {
  'request.pending': {
    to: ['reviewers'],
    headline: 'Approval needed',
    next: 'The request page has its plan.',
  },
  'request.awaited': {
    to: ['requester', 'reviewers'],
    headline: 'A deletion waits for this',
    next: 'Its end date has passed. Unless this goes through soon, it is deleted.',
    severity: 'high',
  },
  'request.approved': {
    to: ['requester'],
    headline: 'Approved',
    next: 'Its steps start now.',
  },
  'request.rejected': {
    to: ['requester'],
    headline: 'Rejected',
    next: 'The request page says why.',
  },
  'request.cancelled': {
    to: ['requester', 'reviewers'],
    headline: 'Cancelled',
    next: 'It needs nothing more.',
  },
  'request.delayed': {
    to: ['requester', 'reviewers'],
    headline: 'Delayed',
    next: 'It keeps its approval, and starts as soon as it can.',
  },
  'request.stale': {
    to: ['requester'],
    headline: 'Out of date',
    next: 'The approved plan no longer holds. Edit and resubmit it.',
    severity: 'high',
  },
  'request.running': {
    to: ['requester'],
    headline: 'Retried',
    next: 'Its steps run again.',
  },
  'request.failed': {
    to: ['requester', 'owner', 'reviewers'],
    headline: 'Failed',
    next: 'The request page has the cause.',
    severity: 'high',
  },
  'request.succeeded': {
    to: ['requester', 'owner'],
    headline: 'Done',
    next: 'It went as the plan said.',
  },
};

export function isWorthTelling(entry: AuditEntry): boolean {
  // Slipway's own filing needs no vote, and a first run follows its approval at once.
  const routine =
    entry.actor === systemActor &&
    ['request.pending', 'request.running'].includes(entry.event);
  return entry.event in turns && !routine;
}

/**
 * Holds no reason, comment or provider's message: notifications go on to mail
 * and chat, where such text would be read as markup.
 */
export function notificationFor(
  entry: AuditEntry,
  request: StoredRequest,
): NotificationSendOptions {
  const { to, headline, next, severity } = turns[entry.event];
  const audiences = {
    // The owners stand in for the requester of a deletion at an end date.
    requester: [request.approvedIn ? request.owner : request.requester],
    // Both of them, in a hand-over.
    owner: [request.owner, request.plan.owner ?? request.owner],
    reviewers: groupsOf(request.plan.reviews),
  };
  // Owners hear that they may lose the cluster while they can still cancel that.
  const losesCluster =
    ['delete', 'release'].includes(request.intent.operation) ||
    request.plan.owner !== request.owner;
  const told: Audience[] =
    losesCluster && entry.event === 'request.pending' ? [...to, 'owner'] : to;
  return {
    recipients: {
      type: 'entity',
      entityRef: uniq(told.flatMap(audience => audiences[audience])),
      excludeEntityRef: entry.actor === systemActor ? undefined : entry.actor,
    },
    payload: {
      title: `${headline}: ${request.intent.operation} ${formatClusterRef(request)}`,
      description: `A ${request.plan.environment} cluster of ${request.owner}. ${next}`,
      link: requestPagePath(request.id),
      topic: 'Cluster requests',
      severity: severity ?? 'normal',
      // A repeat after a crash then replaces the first.
      scope: `cluster-audit-${entry.sequence}`,
    },
  };
}
