import { randomUUID } from 'node:crypto';
import type { Transaction } from '../database/Database';
import { FindingsError } from '../http/FindingsError';
import { clusterRow, formatClusterRef } from '../inventory/clusterRow';
import { openRequestFinding } from '../planning/standing';
import {
  findOpenRequestId,
  insertRequest,
  type StoredRequest,
} from './requestStore';
import { groupsOf } from './reviews';
import { noteOnRequest } from './stateMachine';
import { setAwaitedGroups } from './voteStore';

/** Stores a pending request whose plan has no errors, and resolves to its id. */
export async function openRequest(
  tx: Transaction,
  filed: Pick<
    StoredRequest,
    'requester' | 'reason' | 'approvedIn' | 'intent' | 'plan'
  >,
): Promise<string> {
  const { intent, plan, requester, reason, approvedIn } = filed;
  const { operation, target, name } = intent;
  const managed =
    operation === 'create'
      ? undefined
      : await clusterRow(tx.db, intent).whereNotNull('cluster_id').first();
  const request = {
    ...filed,
    id: randomUUID(),
    target,
    name,
    clusterId: managed?.cluster_id ?? randomUUID(),
    owner: managed?.owner ?? plan.owner!,
  };
  if (!(await insertRequest(tx.db, request))) {
    throw new FindingsError(
      [
        openRequestFinding(
          (await findOpenRequestId(tx.db, request)) ?? 'just filed',
        ),
      ],
      409,
    );
  }
  await setAwaitedGroups(tx.db, request.id, groupsOf(plan.reviews));
  noteOnRequest(tx, request, 'request.pending', {
    actor: requester,
    message: `Asked to ${operation} ${formatClusterRef(request)}.`,
    details: {
      digest: plan.digest,
      owner: request.owner,
      environment: plan.environment,
      reviews: plan.reviews,
      reason,
      approvedIn,
    },
  });
  return request.id;
}
