import type { NotificationService } from '@backstage/plugin-notifications-node';
import {
  type ClusterRef,
  hasErrors,
  type Intent,
  openStates,
  type Plan,
} from '@slipway/plugin-cluster-common';
import { pick } from 'lodash';
import { systemActor } from '../audit/entry';
import type { Jobs } from '../background/Jobs';
import type { Timing } from '../config/readSettings';
import type { Accountant } from '../costs/Accountant';
import type { Database, Transaction } from '../database/Database';
import { describeErrors } from '../http/FindingsError';
import { systemCaller } from '../identity/systemCaller';
import { type ClusterRow, formatClusterRef } from '../inventory/clusterRow';
import { expiryReminder } from '../messages/clusterNotifications';
import type { Planner } from '../planning/Planner';
import { formatTime } from '../planning/recordChanges';
import { openRequest } from '../requests/openRequest';
import {
  findNewestRequest,
  lockRequest,
  type StoredRequest,
} from '../requests/requestStore';
import { cancelRequest, noteOnRequest } from '../requests/stateMachine';
import type { Targets } from '../targets/Targets';
import {
  claimDue,
  deletionTimeOf,
  type Expiry,
  findExpiry,
  isDeletionDue,
  noteAwaited,
  noteBlocked,
  noteReminded,
} from './expiryStore';

function isUnderWay({ state }: StoredRequest): boolean {
  return state !== 'pending' && openStates.includes(state);
}

function asksForMoreTime(
  { state, intent }: StoredRequest,
  expiry: Expiry,
): boolean {
  const later =
    intent.expiresAt === null ||
    Date.parse(intent.expiresAt ?? '') > Date.parse(expiry.expiresAt);
  // One that was approved and then did not go through can still be retried or filed again.
  return (
    ['pending', 'failed', 'stale'].includes(state) &&
    intent.operation === 'update' &&
    later
  );
}

/** Reminds the owners of a cluster whose end date is near, and then files its deletion. */
export class Expirer {
  constructor(
    private readonly deps: {
      database: Database;
      targets: Targets;
      planner: Planner;
      accountant: Accountant;
      notifications: NotificationService;
      jobs: Jobs;
      timing: Timing;
    },
  ) {}

  async sweep(): Promise<void> {
    const { database, targets, jobs, timing } = this.deps;
    // Expiry pauses for a target that has left the config or become read-only.
    const writable = targets.all
      .filter(target => !target.readOnly)
      .map(target => target.name);
    for (const { clusterId, target } of await claimDue(database.db, {
      targets: writable,
      noticeMs: timing.noticeMs,
      forMs: timing.leaseMs,
    })) {
      jobs.enqueue(`expire ${target}`, `expire ${clusterId}`, () =>
        this.attend(clusterId),
      );
    }
  }

  async attend(clusterId: string): Promise<void> {
    const {
      database: { db },
      timing,
    } = this.deps;
    const expiry = await findExpiry(db, clusterId);
    const cluster = await db<ClusterRow>('clusters')
      .where({ cluster_id: clusterId })
      .first();
    if (
      !expiry ||
      !cluster ||
      Date.parse(expiry.expiresAt) - timing.noticeMs > expiry.now
    ) {
      return;
    }
    if (expiry.remindedAt === undefined) {
      await this.remind(cluster, expiry);
      return;
    }
    // The claim may have been for a reminder that another replica has sent since.
    if (!isDeletionDue(expiry, timing.noticeMs)) {
      return;
    }
    // A managed cluster has at least the request that made it so.
    const newest = (await findNewestRequest(db, cluster))!;
    if (!(await this.mustWait(newest, expiry))) {
      await this.fileDeletion(newest, expiry);
    }
  }

  /** Not left to the notifier, since the notice counts only from a reminder that was really sent. */
  private async remind(cluster: ClusterRow, expiry: Expiry): Promise<void> {
    const { database, notifications, timing } = this.deps;
    const deletesAt = deletionTimeOf(expiry, timing.noticeMs);
    await notifications.send(expiryReminder(cluster, { ...expiry, deletesAt }));
    await database.transaction(async tx => {
      if (await noteReminded(tx.db, expiry)) {
        const message = `Reminded ${cluster.owner} that the cluster will be deleted on ${formatTime(deletesAt)}.`;
        tx.audit({
          actor: systemActor,
          event: 'cluster.reminded',
          cluster: formatClusterRef(cluster),
          ...pick(cluster, 'owner', 'provider', 'environment'),
          message,
        });
        tx.announce('clusters');
      }
    });
  }

  private async mustWait(
    newest: StoredRequest,
    expiry: Expiry,
  ): Promise<boolean> {
    const { database, timing } = this.deps;
    if (!asksForMoreTime(newest, expiry)) {
      // People have been told of a deletion that failed. Filing it anew at once would only bury it.
      const failedDeletion =
        newest.state === 'failed' &&
        newest.approvedIn === expiry.approvedIn &&
        expiry.now < Date.parse(newest.updatedAt) + timing.noticeMs;
      return failedDeletion || isUnderWay(newest);
    }
    if (expiry.awaitedUntil !== undefined) {
      return expiry.now < expiry.awaitedUntil;
    }
    await database.transaction(async tx => {
      await noteAwaited(tx.db, expiry.clusterId, timing.noticeMs);
      const message = `The cluster's deletion is due. It waits for this request until ${formatTime(expiry.now + timing.noticeMs)}.`;
      noteOnRequest(tx, newest, 'request.awaited', { message });
    });
    return true;
  }

  private async fileDeletion(
    newest: StoredRequest,
    expiry: Expiry,
  ): Promise<void> {
    const { database, planner } = this.deps;
    const intent: Intent = {
      operation: 'delete',
      target: newest.target,
      name: newest.name,
    };
    const plan = await planner.plan(
      { ...intent, replaces: newest.id },
      systemCaller,
    );
    if (hasErrors(plan.findings)) {
      await this.reportBlocked(newest, expiry, plan);
      return;
    }

    await database.transaction(async tx => {
      if (!(await this.clearTheWay(tx, expiry, newest))) {
        return;
      }
      const { approvedIn } = expiry;
      const reason = `Its end date, ${formatTime(expiry.expiresAt)}, has passed.`;
      await openRequest(
        tx,
        { requester: systemActor, reason, approvedIn, intent, plan },
        this.deps,
      );
    });
  }

  /** Once for each end date. The deletion is still tried again, since the cause may pass. */
  private reportBlocked(
    cluster: ClusterRef,
    expiry: Expiry,
    plan: Plan,
  ): Promise<void> {
    return this.deps.database.transaction(async tx => {
      if (await noteBlocked(tx.db, expiry)) {
        tx.audit({
          actor: systemActor,
          event: 'cluster.overdue',
          cluster: formatClusterRef(cluster),
          owner: plan.owner,
          provider: plan.provider,
          environment: plan.policy.environment,
          message: `The cluster is past its end date and cannot be deleted. ${describeErrors(plan.findings)}`,
          details: { ...pick(cluster, 'target', 'name'), owner: plan.owner },
        });
      }
    });
  }

  /** Resolves to false if a vote or a new end date came while the deletion was being planned. */
  private async clearTheWay(
    tx: Transaction,
    expiry: Expiry,
    newest: StoredRequest,
  ): Promise<boolean> {
    const locked = await lockRequest(tx.db, newest.id);
    const current = await findExpiry(tx.db, expiry.clusterId);
    if (
      isUnderWay(locked) ||
      current?.approvedIn !== expiry.approvedIn ||
      !isDeletionDue(current, this.deps.timing.noticeMs)
    ) {
      return false;
    }
    if (locked.state === 'pending') {
      await cancelRequest(
        tx,
        locked,
        systemActor,
        "Cancelled, since the cluster's end date has passed",
      );
    }
    return true;
  }
}
