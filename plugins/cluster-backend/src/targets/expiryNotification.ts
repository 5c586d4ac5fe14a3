import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import type { AuditEntry } from '@slipway/plugin-cluster-common';

const words: Record<string, { headline: string; next: string }> = {
  'target.credentials-expiring': {
    headline: 'Credentials expire soon',
    next: 'Replace their file before then.',
  },
  'target.credentials-expired': {
    headline: 'Credentials have expired',
    next: 'Its requests are paused until their file is replaced.',
  },
};

/** Nothing for an entry that is not about a target's credentials. */
export function expiryNotification(
  entry: AuditEntry,
  approvers: string[],
): NotificationSendOptions | undefined {
  const text = words[entry.event];
  return (
    text && {
      recipients: { type: 'entity', entityRef: approvers },
      payload: {
        title: `${text.headline}: ${entry.details?.target}`,
        description: `${entry.message} ${text.next} No restart is needed.`,
        topic: 'Cluster targets',
        severity: 'high',
        scope: `cluster-audit-${entry.sequence}`,
      },
    }
  );
}
