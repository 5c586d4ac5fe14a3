import { ConflictError } from '@backstage/errors';
import type { Caller } from '@slipway/plugin-cluster-common';
import { auditingRefusals } from '../audit/refusals';
import type { Database, Transaction } from '../database/Database';
import { formatClusterRef } from '../inventory/clusterRow';
import { beginRun } from '../runs/beginRun';
import { scheduleRun } from '../runs/runStore';
import { getRequest, lockRequest, type StoredRequest } from './requestStore';
import { groupsOf, unmetReviews } from './reviews';
import type { Decision } from './rights';
import { assertAllowed } from './situation';
import { cancelRequest, moveRequest, noteOnRequest } from './stateMachine';
import { readVotes, saveVote, setAwaitedGroups } from './voteStore';

/** What people do with a request once it is filed. */
export class Decisions {
  constructor(private readonly database: Database) {}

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
      cancelRequest(tx, request, caller.user),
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
          await assertAllowed(tx.db, decision, request, caller);
          await apply(tx, request);
        }),
    );
  }
}
