import { NotAllowedError } from '@backstage/errors';
import type {
  CampaignChange,
  newCampaignSchema,
} from '@slipway/plugin-cluster-common';
import { omit, pick } from 'lodash';
import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { auditingRefusals } from '../audit/refusals';
import type { Timing } from '../config/readSettings';
import type { Database } from '../database/Database';
import { notAPerson } from '../permissions/verdictOf';
import type { Participant } from '../requests/Participant';
import {
  getCampaign,
  insertCampaign,
  lockRequester,
  readCsv,
  type StoredCampaign,
} from './campaignStore';
import { assertRoomToPlan, assertSmallEnough } from './limits';
import { chooseMembers, describeChange } from './members';
import { insertMembers } from './memberStore';
import { emptyAppraisal } from './planning/appraisal';
import { assertAllowed } from './rights';

type Proposal = z.output<typeof newCampaignSchema>;

function withFileApart(change: CampaignChange): {
  change: StoredCampaign['change'];
  csv?: string;
} {
  return change.kind === 'adopt' && change.owners.from === 'csv'
    ? { change: omit(change, 'owners'), csv: change.owners.text }
    : { change };
}

/** Stores a new campaign with its members, to be planned in the background. */
export class CampaignIntake {
  constructor(
    private readonly deps: Parameters<typeof chooseMembers>[2] & {
      database: Database;
      timing: Timing;
    },
  ) {}

  /** Resolves to the new campaign's id. */
  create(proposal: Proposal, participant: Participant): Promise<string> {
    const attempt = { actor: participant.ref, action: 'plan a campaign' };
    return auditingRefusals(this.deps.database, attempt, () =>
      this.open(proposal, participant),
    );
  }

  /** Resolves to the id of a new campaign, which is the caller's and has none of the old one's votes. */
  async repeat(id: string, participant: Participant): Promise<string> {
    const { database } = this.deps;
    const campaign = await getCampaign(database.db, id);
    const attempt = {
      campaignId: id,
      actor: participant.ref,
      action: 'run a campaign again',
    };
    return auditingRefusals(database, attempt, async () => {
      await assertAllowed(database.db, 'repeat', campaign, participant);
      return this.open(
        {
          ...pick(campaign, 'title', 'reason', 'filter', 'rollout'),
          change: await this.wholeChangeOf(campaign),
        },
        participant,
      );
    });
  }

  private async wholeChangeOf({
    id,
    change,
  }: StoredCampaign): Promise<CampaignChange> {
    if (change.kind !== 'adopt') {
      return change;
    }
    const owners = change.owners ?? {
      from: 'csv',
      text: await readCsv(this.deps.database.db, id),
    };
    return { ...change, owners };
  }

  private async open(
    proposal: Proposal,
    { caller, grants }: Participant,
  ): Promise<string> {
    const { database, timing } = this.deps;
    if (!caller) {
      throw new NotAllowedError(notAPerson.message);
    }
    grants.assert('request');
    grants.assert('read');
    assertSmallEnough(proposal.change);
    await assertRoomToPlan(database.db, caller.user);

    const candidates = await chooseMembers(proposal, grants, this.deps);
    const campaign = {
      ...proposal,
      ...withFileApart(proposal.change),
      id: randomUUID(),
      requester: caller.user,
      description: describeChange(proposal.change),
      grants: pick(grants.decisions, 'read', 'request'),
      appraisal: emptyAppraisal,
    };
    await database.transaction(async tx => {
      await lockRequester(tx.db, caller.user);
      await assertRoomToPlan(tx.db, caller.user);
      await insertCampaign(tx.db, campaign, timing.answerMs);
      await insertMembers(tx.db, campaign.id, candidates);
      tx.announce('campaigns');
    });
    return campaign.id;
  }
}
