import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type {
  NotificationSendOptions,
  NotificationService,
} from '@backstage/plugin-notifications-node';
import type { AuditEntry } from '@slipway/plugin-cluster-common';
import { compact, noop } from 'lodash';
import pRetry from 'p-retry';
import { followLog, type Outcome } from '../audit/followLog';
import type { Timing } from '../config/readSettings';
import type { Database } from '../database/Database';
import type { Leases } from '../database/Leases';
import { getRequest } from '../requests/requestStore';
import { expiryNotification } from '../targets/expiryNotification';
import { campaignNotifications } from './campaignNotifications';
import {
  missingNotification,
  overdueNotification,
} from './clusterNotifications';
import { mayBeTold, notificationFor } from './notificationFor';

/** Follows the audit log, so that a turn is told even if the backend dies right after it. */
export class Notifier {
  constructor(
    private readonly deps: {
      database: Database;
      leases: Leases;
      notifications: NotificationService;
      approvers: string[];
      timing: Timing;
      logger: LoggerService;
    },
  ) {}

  sweep(signal: AbortSignal): Promise<void> {
    return followLog(
      { name: 'notify', handle: (entry, held) => this.handle(entry, held) },
      this.deps,
      signal,
    );
  }

  private async handle(
    entry: AuditEntry,
    signal: AbortSignal,
  ): Promise<Outcome | undefined> {
    const notifications = await this.notificationsOf(entry);
    for (const notification of notifications) {
      await this.tell(notification, signal);
    }
    return notifications.length > 0 ? noop : undefined;
  }

  private async notificationsOf(
    entry: AuditEntry,
  ): Promise<NotificationSendOptions[]> {
    const { database, approvers } = this.deps;
    return entry.event.startsWith('campaign.')
      ? campaignNotifications(database.db, entry, approvers)
      : compact([await this.notificationOf(entry)]);
  }

  private async notificationOf(
    entry: AuditEntry,
  ): Promise<NotificationSendOptions | undefined> {
    if (entry.requestId && mayBeTold(entry)) {
      return notificationFor(
        entry,
        await getRequest(this.deps.database.db, entry.requestId),
        this.deps.approvers,
      );
    }
    if (entry.event === 'cluster.overdue') {
      return overdueNotification(entry, this.deps.approvers);
    }
    return entry.event === 'cluster.missing'
      ? missingNotification(entry)
      : expiryNotification(entry, this.deps.approvers);
  }

  private async tell(
    notification: NotificationSendOptions,
    signal: AbortSignal,
  ): Promise<void> {
    const { notifications, timing, logger } = this.deps;
    try {
      await pRetry(() => notifications.send(notification), {
        // A short outage must not swallow the alert of an emergency.
        retries: notification.payload.severity === 'critical' ? 60 : 4,
        maxTimeout: 60 * timing.pollMs,
        minTimeout: timing.pollMs,
        signal,
      });
    } catch (error) {
      signal.throwIfAborted();
      logger.warn(
        `Gave up on the notification "${notification.payload.title}": ${toError(error).message}`,
      );
    }
  }
}
