import type { Timing } from '../config/readSettings';
import { backOffMs } from '../connectors/retry';
import type { TargetUnavailableError } from '../connectors/TargetUnavailableError';
import type { Transaction } from '../database/Database';
import { type StoredRequest, updateRequest } from '../requests/requestStore';
import { noteOnRequest } from '../requests/stateMachine';
import { findOutage, type Outage } from '../targets/sightStore';
import { findRun, type Run, setDueIn, updateRun } from './runStore';

// Each of these takes a locked request, and leaves its state and votes as they are.

/** Says on the request's page why it waits or, with no message, that it no longer does. */
export async function explainWait(
  tx: Transaction,
  request: StoredRequest,
  message?: string,
  waitsFor?: StoredRequest['waitsFor'],
): Promise<void> {
  if (message !== request.message || waitsFor !== request.waitsFor) {
    const { id, state } = request;
    await updateRequest(tx.db, id, { state, message, waitsFor });
    tx.announce('requests');
  }
}

/** While the request is paused already, only the message changes. */
export async function pause(
  tx: Transaction,
  request: StoredRequest,
  outage: Outage,
): Promise<void> {
  const move = outage.needsOperator
    ? 'The platform team has to put that right. The request keeps its approval, and then goes on by itself.'
    : 'The request keeps its approval, and goes on by itself when the target is back. If this lasts, tell the platform team.';
  const message = `Paused, because the target ${request.target} cannot be used. ${outage.message} ${move}`;
  await explainWait(tx, request, message);
  const run = await findRun(tx.db, request.id);
  if (!run?.paused) {
    noteOnRequest(tx, request, 'request.paused', { message });
  }
  await updateRun(tx.db, request.id, {
    paused: true,
    turn: run?.turn === 'deferred' ? 'deferred' : 'aside',
    launches_without_progress: 0,
  });
}

/** Resolves to whether the target is down. */
export async function pauseIfDown(
  tx: Transaction,
  request: StoredRequest,
  run: Run,
  { leaseMs }: Timing,
): Promise<boolean> {
  // A paused run needs no more proof that the fault is not a passing one.
  const graceMs = run.paused ? 0 : leaseMs;
  const outage = await findOutage(tx.db, request.target, graceMs);
  if (outage) {
    await pause(tx, request, outage);
  }
  return outage !== undefined;
}

/** For a fault that the observer may not see, so that only another try can show its end. */
export async function pauseAndBackOff(
  tx: Transaction,
  request: StoredRequest,
  fault: TargetUnavailableError,
  { leaseMs }: Timing,
): Promise<void> {
  const failedTries = (await findRun(tx.db, request.id))?.failedTries ?? 0;
  await pause(tx, request, fault);
  await updateRun(tx.db, request.id, { failed_tries: failedTries + 1 });
  const backOff = { firstMs: leaseMs, longestMs: 40 * leaseMs };
  await setDueIn(
    tx.db,
    request.id,
    backOffMs(failedTries, backOff, fault.retryAfterMs),
  );
}

/** For when the target has answered, not for each try. Does nothing unless the request is paused. */
export async function resume(
  tx: Transaction,
  request: StoredRequest,
): Promise<void> {
  if ((await findRun(tx.db, request.id))?.paused) {
    await updateRun(tx.db, request.id, { paused: false, failed_tries: 0 });
    await explainWait(tx, request);
    noteOnRequest(tx, request, 'request.resumed', {
      message: `The target ${request.target} can be used again.`,
    });
  }
}

/** For an approved request that cannot be planned for a cause other than its target. */
export async function delay(
  tx: Transaction,
  request: StoredRequest,
  cause: string,
): Promise<void> {
  const message = `Waiting to start: ${cause}`;
  await explainWait(tx, request, message);
  if (!(await findRun(tx.db, request.id))?.delayed) {
    noteOnRequest(tx, request, 'request.delayed', { message });
  }
  await updateRun(tx.db, request.id, { delayed: true, turn: 'aside' });
}

/** Says what a converging request needs a person to do or, with no task, that they have done it. */
export async function awaitPerson(
  tx: Transaction,
  request: StoredRequest,
  task: string | undefined,
  { convergeMs }: Timing,
): Promise<void> {
  await explainWait(tx, request, task, task ? 'person' : undefined);
  await setDueIn(tx.db, request.id, convergeMs);
  if (task) {
    noteOnRequest(tx, request, 'request.waiting', { message: task });
  }
}
