import { ConflictError } from '@backstage/errors';
import type { Caller } from '@slipway/plugin-cluster-common';
import { pick } from 'lodash';
import { auditingRefusals } from '../audit/refusals';
import type { Timing } from '../config/readSettings';
import { readClock, toIso } from '../database/clock';
import type { Database, Transaction } from '../database/Database';
import type { Participant } from '../requests/Participant';
import { lockRequest } from '../requests/requestStore';
import { approversOf, unmetReviews } from '../requests/reviews';
import { cancelRequest } from '../requests/stateMachine';
import type { StoredVote } from '../requests/voteStore';
import {
  lockCampaign,
  type StoredCampaign,
  updateCampaign,
} from './campaignStore';
import { countCoveredMembers } from './memberStore';
import { assertAllowed, type Decision } from './rights';
import { findUnbegunRequestIds } from './rollout/rolloutStore';
import { moveCampaign, noteOnCampaign } from './stateMachine';
import { countClusters } from './words';

function assertDigest(campaign: StoredCampaign, digest: string): void {
  if (digest !== campaign.digest) {
    throw new ConflictError("The digest is not that of this campaign's plans.");
  }
}

/** Replaces the voter's earlier vote: whoever has approved may still reject. */
async function castVote(
  tx: Transaction,
  campaign: StoredCampaign,
  { user, groups }: Caller,
  { decision, comment }: Pick<StoredVote, 'decision' | 'comment'>,
): Promise<StoredCampaign> {
  const at = toIso(await readClock(tx.db));
  const votes = [
    ...campaign.votes.filter(({ voter }) => voter !== user),
    { voter: user, groups, decision, comment, at },
  ];
  await updateCampaign(tx.db, campaign.id, { votes });
  noteOnCampaign(tx, campaign, 'vote', {
    actor: user,
    message: `Voted to ${decision}${comment ? `: ${comment}` : '.'}`,
    details: { decision, groups },
  });
  return { ...campaign, votes };
}

async function beginIfApproved(
  tx: Transaction,
  campaign: StoredCampaign,
): Promise<void> {
  const { appraisal, votes } = campaign;
  if (unmetReviews(appraisal.reviews, votes).length > 0) {
    return;
  }
  await moveCampaign(
    tx,
    campaign,
    { state: 'running', wave: 0 },
    {
      actor: votes.at(-1)?.voter,
      message: `${votes.length > 0 ? 'It has all the votes that it needs' : 'The policy approves every plan by itself'}. The canary begins.`,
      details: { approvers: approversOf(votes) },
    },
  );
}

/** What people do with a campaign once it is stored. */
export class CampaignDecisions {
  constructor(private readonly deps: { database: Database; timing: Timing }) {}

  submit(
    id: string,
    participant: Participant,
    { digest }: { digest: string },
  ): Promise<void> {
    return this.decide('submit', id, participant, async (tx, draft, caller) => {
      assertDigest(draft, digest);
      const size = countClusters(await countCoveredMembers(tx.db, id));
      const answerInMs = this.deps.timing.answerMs;
      const pending = await moveCampaign(
        tx,
        draft,
        { state: 'pending', submitted: true, answerInMs },
        {
          actor: caller.user,
          message: `Submitted for ${size}: ${draft.description}.`,
          details: {
            ...pick(draft, 'title', 'reason', 'filter', 'rollout'),
            ...pick(draft.appraisal, 'rules', 'reviews'),
          },
        },
      );
      await beginIfApproved(tx, pending);
    });
  }

  approve(
    id: string,
    participant: Participant,
    { digest, comment }: { digest: string; comment?: string },
  ): Promise<void> {
    return this.decide(
      'approve',
      id,
      participant,
      async (tx, campaign, caller) => {
        assertDigest(campaign, digest);
        const vote = { decision: 'approve', comment } as const;
        await beginIfApproved(tx, await castVote(tx, campaign, caller, vote));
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
      async (tx, campaign, caller) => {
        await castVote(tx, campaign, caller, { decision: 'reject', comment });
        const note = { actor: caller.user, message: `Rejected: ${comment}` };
        await moveCampaign(tx, campaign, { state: 'rejected' }, note);
      },
    );
  }

  pause(id: string, participant: Participant): Promise<void> {
    return this.decide('pause', id, participant, (tx, campaign, { user }) =>
      moveCampaign(
        tx,
        campaign,
        { state: 'paused' },
        { actor: user, message: 'Paused it.' },
      ),
    );
  }

  resume(id: string, participant: Participant): Promise<void> {
    return this.decide('resume', id, participant, (tx, campaign, { user }) =>
      moveCampaign(
        tx,
        campaign,
        // A pause must not be a way round the failure limit.
        {
          state: 'running',
          failures: campaign.state === 'stopped' ? 0 : campaign.failures,
        },
        { actor: user, message: 'Resumed it.' },
      ),
    );
  }

  cancel(id: string, participant: Participant): Promise<void> {
    return this.decide(
      'cancel',
      id,
      participant,
      async (tx, campaign, { user }) => {
        const note = { actor: user, message: 'Cancelled it.' };
        await moveCampaign(tx, campaign, { state: 'cancelled' }, note);
        for (const requestId of await findUnbegunRequestIds(tx.db, id)) {
          const request = await lockRequest(tx.db, requestId);
          if (request.state === 'approved') {
            const how = 'Cancelled with its campaign';
            await cancelRequest(tx, request, user, how);
          }
        }
      },
    );
  }

  private async decide(
    decision: Decision,
    id: string,
    participant: Participant,
    apply: (
      tx: Transaction,
      campaign: StoredCampaign,
      caller: Caller,
    ) => Promise<unknown>,
  ): Promise<void> {
    const { database } = this.deps;
    const attempt = {
      campaignId: id,
      actor: participant.ref,
      action: `${decision} a campaign`,
    };
    await auditingRefusals(database, attempt, () =>
      database.transaction(async tx => {
        const campaign = await lockCampaign(tx.db, id);
        await assertAllowed(tx.db, decision, campaign, participant);
        await apply(tx, campaign, participant.caller!);
      }),
    );
  }
}
