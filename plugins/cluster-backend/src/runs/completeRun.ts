import {
  applyPatch,
  keepDriftAction,
  patchFor,
  type Plan,
} from '@slipway/plugin-cluster-common';
import type { Timing } from '../config/readSettings';
import type { Transaction } from '../database/Database';
import { dropEndDate, restartNotice, saveEndDate } from '../expiry/expiryStore';
import { forgetCluster } from '../inventory/claims';
import {
  type ClusterRow,
  clusterRow,
  observationOf,
} from '../inventory/clusterRow';
import { driftColumns } from '../inventory/drift';
import type { StoredRequest } from '../requests/requestStore';
import { moveRequest } from '../requests/stateMachine';
import type { ConnectedTarget, Targets } from '../targets/Targets';
import { setDueIn } from './runStore';
import { standAside } from './slots';
import { readResults } from './stepStore';

/** A plan without any is carried out in Slipway's records alone, with no task. */
export function needsSteps(plan: Plan): boolean {
  return plan.steps.some(step => step.needed);
}

async function release(
  tx: Transaction,
  request: StoredRequest,
  row: ClusterRow,
  target: ConnectedTarget,
): Promise<void> {
  if (!observationOf(row)) {
    await forgetCluster(tx, request);
    return;
  }
  await dropEndDate(tx.db, request.clusterId);
  await clusterRow(tx.db, row).update({
    cluster_id: null,
    owner: target.owner,
    approved_spec: null,
    drift: null,
    observation_hash: null,
  });
}

async function recordApproved(
  tx: Transaction,
  request: StoredRequest,
  row: ClusterRow,
  { connection }: ConnectedTarget,
): Promise<void> {
  const { plan } = request;
  let approved = JSON.parse(row.approved_spec ?? row.spec);
  if (plan.intent.action === keepDriftAction) {
    approved = applyPatch(
      approved,
      patchFor(
        plan.changes.flatMap(({ address, after }) =>
          address ? [{ address, after }] : [],
        ),
      ),
    );
  } else if (needsSteps(plan)) {
    approved = connection.approvedSpec({
      plan,
      results: await readResults(tx.db, request.id),
      previous: approved,
    });
  }
  await clusterRow(tx.db, row).update({
    cluster_id: request.clusterId,
    owner: plan.owner,
    environment: plan.environment,
    ...driftColumns(connection, approved, observationOf(row)),
    // The observation may be from before the run's write, so it must not rewrite what was approved.
    approved_spec: JSON.stringify(approved),
  });
  await saveEndDate(tx.db, request);
  if (plan.owner !== row.owner) {
    await restartNotice(tx.db, request.clusterId);
  }
}

/** Once a locked request's steps are done: brings Slipway's records in line, and waits for the cluster. */
export async function completeRun(
  tx: Transaction,
  request: StoredRequest,
  deps: { targets: Targets; timing: Timing },
): Promise<void> {
  const { operation } = request.intent;
  const target = deps.targets.get(request.target);
  const row = await clusterRow(tx.db, request).forUpdate().first();
  const isPlanned =
    row?.cluster_id === request.clusterId ||
    (operation === 'adopt' && row?.external_id === request.plan.externalId);
  if (row && isPlanned && operation !== 'delete') {
    await (operation === 'release' ? release : recordApproved)(
      tx,
      request,
      row,
      target,
    );
    tx.announce('clusters');
    if (
      operation === 'release' ||
      row.cluster_id !== request.clusterId ||
      row.owner !== request.plan.owner ||
      row.environment !== request.plan.environment
    ) {
      tx.announce('inventory');
    }
  }

  const message = needsSteps(request.plan)
    ? 'All steps are done. Waiting for the cluster.'
    : 'No step was needed.';
  await moveRequest(tx, request, 'converging', { message });
  await standAside(tx.db, request.id);
  await setDueIn(tx.db, request.id, deps.timing.convergeMs);
}
