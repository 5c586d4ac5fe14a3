import type { ApprovalRoute } from '@slipway/plugin-cluster-common';
import { truncate } from 'lodash';
import type { Transaction } from '../database/Database';
import { scheduleRun } from '../runs/runStore';
import { noteApprovalRoute, type StoredRequest } from './requestStore';
import { moveRequest } from './stateMachine';

export interface Approval {
  route: ApprovalRoute;
  /** The backend itself, if absent. */
  actor?: string;
  message: string;
  /** With their groups at the time. */
  approvers?: { user: string; groups: string[] }[];
  /** For an emergency. */
  reason?: string;
}

/** The one way out of `pending` and towards a run. Its entry says by itself who allowed what. */
export async function approveRequest(
  tx: Transaction,
  request: StoredRequest,
  { route, actor, message, approvers = [], reason }: Approval,
): Promise<void> {
  const { id, plan, requester, approvedIn } = request;
  const summary = truncate(
    plan.changes.map(change => change.description).join(' '),
    { length: 2000 },
  );
  await noteApprovalRoute(tx.db, id, route);
  await moveRequest(tx, request, 'approved', {
    actor,
    message,
    details: {
      route,
      requester,
      summary,
      policy: plan.policy,
      approvers,
      approvedIn,
      reason,
    },
  });
  await scheduleRun(tx.db, id);
}
