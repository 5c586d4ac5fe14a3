import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import {
  type AuditEntry,
  clusterPagePath,
  type ClusterRef,
} from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { formatClusterRef } from '../inventory/clusterRow';
import { formatTime } from '../planning/recordChanges';

type OwnedCluster = ClusterRef & { owner: string };

function toOwner(
  cluster: OwnedCluster,
  text: { headline: string; description: string; scope: string },
): NotificationSendOptions {
  return {
    recipients: { type: 'entity', entityRef: [cluster.owner] },
    payload: {
      title: `${text.headline}: ${formatClusterRef(cluster)}`,
      description: text.description,
      link: clusterPagePath(cluster),
      topic: 'Clusters',
      severity: 'high',
      scope: text.scope,
    },
  };
}

const ownedClusterSchema = z.object({
  target: z.string(),
  name: z.string(),
  owner: z.string(),
});

export function missingNotification(
  entry: AuditEntry,
): NotificationSendOptions {
  return toOwner(ownedClusterSchema.parse(entry.details), {
    headline: 'Missing',
    description:
      'The cluster was deleted outside Slipway. If that was meant, request its deletion to clear it from the inventory.',
    scope: `cluster-audit-${entry.sequence}`,
  });
}

export function overdueNotification(
  entry: AuditEntry,
  approvers: string[],
): NotificationSendOptions {
  const cluster = ownedClusterSchema.parse(entry.details);
  return {
    ...toOwner(cluster, {
      headline: 'Not deleted',
      description:
        'The cluster is past its end date, and its deletion is refused. The audit log has the cause. Slipway deletes it once that has passed, unless it gets a new end date.',
      scope: `cluster-audit-${entry.sequence}`,
    }),
    recipients: { type: 'entity', entityRef: [cluster.owner, ...approvers] },
  };
}

export function expiryReminder(
  cluster: OwnedCluster,
  expiry: { approvedIn: string; deletesAt: number },
): NotificationSendOptions {
  return toOwner(cluster, {
    headline: 'Ends soon',
    description: `The cluster will be deleted on ${formatTime(expiry.deletesAt)}. You can ask for more time on its page.`,
    scope: `cluster-expiry-${expiry.approvedIn}`,
  });
}
