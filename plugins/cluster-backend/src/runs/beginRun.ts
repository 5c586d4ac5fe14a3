import type { Transaction } from '../database/Database';
import { saveEndDate } from '../expiry/expiryStore';
import { claimCluster } from '../inventory/claims';
import { isNewcomer } from '../planning/isNewcomer';
import type { StoredRequest } from '../requests/requestStore';
import { moveRequest, type Note } from '../requests/stateMachine';
import { scheduleRun } from './runStore';
import { forgetSteps } from './stepStore';
import { forgetWaits } from './waitStore';

/** Starts a locked request's run from its first step. Steps are safe to repeat, so a retry does too. */
export async function beginRun(
  tx: Transaction,
  request: StoredRequest,
  note: Note,
): Promise<void> {
  await moveRequest(tx, request, 'running', note);
  if (isNewcomer(request.plan.intent)) {
    await claimCluster(tx, request);
    await saveEndDate(tx.db, request);
  }
  await forgetSteps(tx.db, request.id);
  await forgetWaits(tx.db, request.id);
  await scheduleRun(tx.db, request.id);
}
