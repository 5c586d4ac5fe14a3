import { ConflictError } from '@backstage/errors';
import {
  type Caller,
  type Confirmation,
  hasErrors,
} from '@slipway/plugin-cluster-common';
import { auditingRefusals } from '../audit/refusals';
import type { Accountant } from '../costs/Accountant';
import { readClock, toIso } from '../database/clock';
import type { Database, Transaction } from '../database/Database';
import { FindingsError } from '../http/FindingsError';
import type { Directory } from '../identity/Directory';
import { ruleAgain } from '../planning/ruleAgain';
import type { Policy } from '../policy/Policy';
import { beginRun } from '../runs/beginRun';
import { findOpenWait, saveWait } from '../runs/waitStore';
import type { Targets } from '../targets/Targets';
import { approveRequest } from './approveRequest';
import type { Participant } from './Participant';
import {
  countComment,
  getRequest,
  lockRequest,
  saveEmergency,
  type StoredRequest,
} from './requestStore';
import { approversOf, groupsOf, lacksVotes, unmetReviews } from './reviews';
import type { Decision } from './rights';
import { assertAllowed } from './situation';
import {
  auditSubjectOf,
  cancelRequest,
  moveRequest,
  noteOnRequest,
} from './stateMachine';
import {
  readVotes,
  saveVote,
  setAwaitedGroups,
  type StoredVote,
} from './voteStore';

const maxComments = 200;

const attempts: Partial<Record<Decision, string>> = {
  emergency: 'run it as an emergency',
  reviewEmergency: 'review the emergency',
};

function assertDigest(request: StoredRequest, digest: string): void {
  if (digest !== request.plan.digest) {
    throw new ConflictError("The digest is not that of this request's plan.");
  }
}

async function castVote(
  tx: Transaction,
  request: StoredRequest,
  { user, groups }: Caller,
  { decision, comment }: Pick<StoredVote, 'decision' | 'comment'>,
): Promise<void> {
  await saveVote(tx.db, request.id, { voter: user, groups, decision, comment });
  noteOnRequest(tx, request, 'vote', {
    actor: user,
    message: `Voted to ${decision}${comment ? `: ${comment}` : '.'}`,
    details: { decision, groups },
  });
}

/** What people do with a request once it is filed. */
export class Decisions {
  constructor(
    private readonly deps: {
      database: Database;
      targets: Targets;
      directory: Directory;
      policy: Policy;
      accountant: Accountant;
    },
  ) {}

  approve(
    id: string,
    participant: Participant,
    { digest, comment }: { digest: string; comment?: string },
  ): Promise<void> {
    return this.decide(
      'approve',
      id,
      participant,
      async (tx, request, caller) => {
        assertDigest(request, digest);
        await castVote(tx, request, caller, { decision: 'approve', comment });
        const votes = await readVotes(tx.db, id);
        const unmet = unmetReviews(request.plan.reviews, votes);
        await setAwaitedGroups(tx.db, id, groupsOf(unmet));
        if (unmet.length === 0) {
          await approveRequest(tx, request, {
            route: 'votes',
            actor: caller.user,
            message: 'The plan has all the votes that it needs.',
            approvers: approversOf(votes),
          });
        }
      },
    );
  }

  reject(
    id: string,
    participant: Participant,
    { comment }: { comment: string },
  ): Promise<void> {
    return this.decide(
      'reject',
      id,
      participant,
      async (tx, request, caller) => {
        await castVote(tx, request, caller, { decision: 'reject', comment });
        await moveRequest(tx, request, 'rejected', {
          actor: caller.user,
          message: `Rejected: ${comment}`,
        });
      },
    );
  }

  comment(
    id: string,
    participant: Participant,
    { comment }: { comment: string },
  ): Promise<void> {
    return this.decide(
      'comment',
      id,
      participant,
      async (tx, request, caller) => {
        if ((await countComment(tx.db, id)) > maxComments) {
          throw new ConflictError(
            `A request takes at most ${maxComments} comments.`,
          );
        }
        noteOnRequest(tx, request, 'comment', {
          actor: caller.user,
          message: comment,
        });
      },
    );
  }

  cancel(id: string, participant: Participant): Promise<void> {
    return this.decide('cancel', id, participant, (tx, request, caller) =>
      cancelRequest(tx, request, caller.user),
    );
  }

  confirm(
    id: string,
    participant: Participant,
    { stepId, statement }: Confirmation,
  ): Promise<void> {
    return this.decide(
      'confirm',
      id,
      participant,
      async (tx, request, caller) => {
        const wait = await findOpenWait(tx.db, id);
        if (wait?.stepId !== stepId || wait.confirmation !== statement) {
          throw new ConflictError(
            'The request now asks you to confirm something else. Read it again.',
          );
        }
        await saveWait(tx.db, wait, { confirmed: true, confirmation: null });
        noteOnRequest(tx, request, 'step.confirmed', {
          actor: caller.user,
          message: `Confirmed: ${statement}`,
          details: { step: stepId, groups: caller.groups },
        });
      },
    );
  }

  async retry(id: string, participant: Participant): Promise<void> {
    // Before the transaction, since it asks the catalog.
    const ruling = await ruleAgain(
      await getRequest(this.deps.database.db, id),
      this.deps,
    );
    await this.decide('retry', id, participant, async (tx, request, caller) => {
      if (hasErrors(ruling.findings)) {
        throw new FindingsError(ruling.findings, 403);
      }
      if (lacksVotes(request, ruling.reviews, await readVotes(tx.db, id))) {
        throw new ConflictError(
          'This now needs votes that it does not have. File a new request.',
        );
      }
      await beginRun(tx, request, {
        actor: caller.user,
        message: 'Retried the approved plan.',
        details: { policy: ruling.decision },
      });
      await this.deps.accountant.reserve(tx, request);
    });
  }

  runAsEmergency(
    id: string,
    participant: Participant,
    { digest, reason }: { digest: string; reason: string },
  ): Promise<void> {
    return this.decide(
      'emergency',
      id,
      participant,
      async (tx, request, caller) => {
        assertDigest(request, digest);
        const { user, groups } = caller;
        const at = toIso(await readClock(tx.db));
        await saveEmergency(tx.db, id, { by: user, reason, at });
        await approveRequest(tx, request, {
          route: 'emergency',
          actor: user,
          message: `Ran it as an emergency, without its votes: ${reason}`,
          approvers: [{ user, groups }],
          reason,
        });
      },
    );
  }

  reviewEmergency(
    id: string,
    participant: Participant,
    { comment }: { comment: string },
  ): Promise<void> {
    return this.decide(
      'reviewEmergency',
      id,
      participant,
      async (tx, request, caller) => {
        const at = toIso(await readClock(tx.db));
        await saveEmergency(tx.db, id, {
          ...request.emergency!,
          review: { by: caller.user, comment, at },
        });
        noteOnRequest(tx, request, 'emergency.reviewed', {
          actor: caller.user,
          message: `Reviewed the emergency: ${comment}`,
          details: { groups: caller.groups },
        });
      },
    );
  }

  private async decide(
    decision: Decision,
    id: string,
    participant: Participant,
    apply: (
      tx: Transaction,
      request: StoredRequest,
      caller: Caller,
    ) => Promise<void>,
  ): Promise<void> {
    const { database } = this.deps;
    const attempt = {
      ...auditSubjectOf(await getRequest(database.db, id)),
      actor: participant.ref,
      action: attempts[decision] ?? decision,
    };
    await auditingRefusals(database, attempt, () =>
      database.transaction(async tx => {
        const request = await lockRequest(tx.db, id);
        await assertAllowed(tx.db, decision, request, participant);
        await apply(tx, request, participant.caller!);
      }),
    );
  }
}
