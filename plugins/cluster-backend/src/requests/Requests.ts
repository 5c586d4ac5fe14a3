import { ConflictError } from '@backstage/errors';
import {
  type Caller,
  hasErrors,
  type NewRequest,
  type Plan,
} from '@slipway/plugin-cluster-common';
import { randomUUID } from 'node:crypto';
import { auditingRefusals } from '../audit/refusals';
import type { Database, Transaction } from '../database/Database';
import { FindingsError, type RefusalStatus } from '../http/FindingsError';
import { formatClusterRef } from '../inventory/clusterRow';
import { beginRun } from '../runs/beginRun';
import { scheduleRun } from '../runs/runStore';
import { openRequestFinding, type Planner } from './Planner';
import {
  findOpenRequestId,
  getRequest,
  insertRequest,
  isNewest,
  lockRequest,
  type StoredRequest,
} from './requestStore';
import { groupsOf, unmetReviews } from './reviews';
import { type Decision, objectionTo } from './rights';
import { moveRequest, noteOnRequest } from './stateMachine';
import { readVotes, saveVote, setAwaitedGroups } from './voteStore';

const refusalCodes: [RefusalStatus, string[]][] = [
  [403, ['owner-not-allowed', 'target-read-only']],
  [409, ['cluster-exists', 'request-open']],
];

function assertFileable(plan: Plan): void {
  const [status] =
    refusalCodes.find(([, codes]) =>
      plan.findings.some(({ code }) => codes.includes(code)),
    ) ?? [];
  if (status || hasErrors(plan.findings)) {
    // A read-only target is only a warning to whoever wants a plan.
    const findings = plan.findings.map(finding =>
      finding.code === 'target-read-only'
        ? { ...finding, severity: 'error' as const }
        : finding,
    );
    throw new FindingsError(findings, status);
  }
}

/** What people do with requests. */
export class Requests {
  constructor(
    private readonly database: Database,
    private readonly planner: Planner,
  ) {}

  /** Resolves to the new request's id. */
  file(
    { reason, digest, ...intent }: NewRequest,
    caller: Caller,
  ): Promise<string> {
    const attempt = {
      actor: caller.user,
      cluster: formatClusterRef(intent),
      action: `${intent.operation} a cluster`,
    };
    return auditingRefusals(this.database, attempt, async () => {
      const plan = await this.planner.plan(intent, caller);
      assertFileable(plan);
      if (digest && digest !== plan.digest) {
        throw new ConflictError(
          'The plan has changed since you saw it. Look at it again, then submit.',
        );
      }

      const { target, name } = intent;
      const owner = plan.owner!;
      const request = {
        id: randomUUID(),
        clusterId: randomUUID(),
        target,
        name,
        requester: caller.user,
        owner,
        reason,
        intent,
        plan,
      };
      await this.database.transaction(async tx => {
        if (!(await insertRequest(tx.db, request))) {
          const openId = await findOpenRequestId(tx.db, request);
          throw new FindingsError(
            [openRequestFinding(openId ?? 'just filed')],
            409,
          );
        }
        await setAwaitedGroups(tx.db, request.id, groupsOf(plan.reviews));
        noteOnRequest(tx, request, 'request.pending', {
          actor: caller.user,
          message: `Asked to ${intent.operation} ${formatClusterRef(request)}.`,
          details: {
            digest: plan.digest,
            owner,
            environment: plan.environment,
            reviews: plan.reviews,
            reason,
          },
        });
      });
      return request.id;
    });
  }

  approve(
    id: string,
    caller: Caller,
    { digest, comment }: { digest: string; comment?: string },
  ): Promise<void> {
    return this.decide('approve', id, caller, async (tx, request) => {
      if (digest !== request.plan.digest) {
        throw new ConflictError(
          "The digest is not that of this request's plan.",
        );
      }
      await saveVote(tx.db, id, {
        voter: caller.user,
        groups: caller.groups,
        decision: 'approve',
        comment,
      });
      const unmet = unmetReviews(
        request.plan.reviews,
        await readVotes(tx.db, id),
      );
      await setAwaitedGroups(tx.db, id, groupsOf(unmet));

      const note = {
        actor: caller.user,
        message: comment ? `Approved: ${comment}` : 'Approved the plan.',
        details: { digest, groups: caller.groups },
      };
      if (unmet.length > 0) {
        noteOnRequest(tx, request, 'vote', note);
      } else {
        await moveRequest(tx, request, 'approved', note);
        await scheduleRun(tx.db, id);
      }
    });
  }

  reject(
    id: string,
    caller: Caller,
    { comment }: { comment: string },
  ): Promise<void> {
    return this.decide('reject', id, caller, async (tx, request) => {
      await saveVote(tx.db, id, {
        voter: caller.user,
        groups: caller.groups,
        decision: 'reject',
        comment,
      });
      await moveRequest(tx, request, 'rejected', {
        actor: caller.user,
        message: `Rejected: ${comment}`,
        details: { digest: request.plan.digest, groups: caller.groups },
      });
    });
  }

  cancel(id: string, caller: Caller): Promise<void> {
    return this.decide('cancel', id, caller, (tx, request) =>
      moveRequest(tx, request, 'cancelled', {
        actor: caller.user,
        message: ['running', 'converging'].includes(request.state)
          ? 'Cancelled after its run began. What the steps did is not undone.'
          : 'Cancelled before anything was changed.',
      }),
    );
  }

  retry(id: string, caller: Caller): Promise<void> {
    return this.decide('retry', id, caller, (tx, request) =>
      beginRun(tx, request, {
        actor: caller.user,
        message: 'Retried the approved plan.',
      }),
    );
  }

  private async decide(
    decision: Decision,
    id: string,
    caller: Caller,
    apply: (tx: Transaction, request: StoredRequest) => Promise<void>,
  ): Promise<void> {
    const cluster = formatClusterRef(await getRequest(this.database.db, id));
    await auditingRefusals(
      this.database,
      { actor: caller.user, requestId: id, cluster, action: decision },
      () =>
        this.database.transaction(async tx => {
          const request = await lockRequest(tx.db, id);
          const votes = await readVotes(tx.db, id);
          const objection = objectionTo(decision, {
            caller,
            request,
            votes,
            newest: await isNewest(tx.db, request),
          });
          if (objection) {
            throw objection;
          }
          await apply(tx, request);
        }),
    );
  }
}
