import { randomUUID } from 'node:crypto';
import type { Timing } from '../config/readSettings';
import type { Accountant } from '../costs/Accountant';
import type { Transaction } from '../database/Database';
import { FindingsError } from '../http/FindingsError';
import { clusterRow, formatClusterRef } from '../inventory/clusterRow';
import { isNewcomer } from '../planning/isNewcomer';
import { openRequestFinding } from '../planning/standing';
import { type Approval, approveRequest } from './approveRequest';
import {
  type Filing,
  findOpenRequestId,
  insertRequest,
  lockRequest,
  type StoredRequest,
} from './requestStore';
import { approversOf, groupsOf, unmetReviews } from './reviews';
import { noteOnRequest } from './stateMachine';
import { copyVotes, setAwaitedGroups, type StoredVote } from './voteStore';

/** Nothing if the request has to wait for votes. */
function approvalAtFiling(
  { plan, approvedIn, campaignId }: StoredRequest,
  votes: StoredVote[],
): Approval | undefined {
  if (votes.length > 0 && unmetReviews(plan.reviews, votes).length === 0) {
    return {
      route: 'campaign',
      message: `Covered by the votes on campaign ${campaignId}.`,
      approvers: approversOf(votes),
    };
  }
  if (approvedIn) {
    return {
      route: 'earlier-approval',
      message: `Covered by the approval of the end date, in request ${approvedIn}.`,
    };
  }
  const rules = plan.policy.rules
    .filter(({ effect }) => effect === 'approve')
    .map(({ name }) => `"${name}"`);
  return plan.policy.outcome === 'automatic'
    ? {
        route: 'automatic',
        message: `Approved automatically by the rule ${rules.join(' and ')}.`,
      }
    : undefined;
}

/**
 * Stores a request whose plan has no errors, and resolves to it as it was filed. The
 * `votes` of its campaign become its own, so its second plan and a retry are held against them.
 */
export async function openRequest(
  tx: Transaction,
  { votes = [], ...filed }: Filing & { votes?: StoredVote[] },
  { accountant, timing }: { accountant: Accountant; timing: Timing },
): Promise<StoredRequest> {
  const { intent, plan, requester, reason, approvedIn } = filed;
  const { operation, target, name } = intent;
  const managed = isNewcomer(plan.intent)
    ? undefined
    : await clusterRow(tx.db, intent).whereNotNull('cluster_id').first();
  const row = {
    ...filed,
    id: randomUUID(),
    target,
    name,
    clusterId: managed?.cluster_id ?? randomUUID(),
    owner: managed?.owner ?? plan.owner!,
  };
  if (!(await insertRequest(tx.db, row, timing.answerMs))) {
    throw new FindingsError(
      [
        openRequestFinding(
          (await findOpenRequestId(tx.db, row)) ?? 'just filed',
        ),
      ],
      409,
    );
  }
  const request = await lockRequest(tx.db, row.id);
  await accountant.reserve(tx, request);
  await copyVotes(tx.db, request.id, votes);
  await setAwaitedGroups(tx.db, request.id, groupsOf(plan.reviews));
  noteOnRequest(tx, request, 'request.pending', {
    actor: requester,
    message: `Asked to ${operation} ${formatClusterRef(request)}.`,
    details: { policy: plan.policy, reviews: plan.reviews, reason, approvedIn },
  });
  const approval = approvalAtFiling(request, votes);
  if (approval) {
    await approveRequest(tx, request, approval);
  }
  return request;
}
