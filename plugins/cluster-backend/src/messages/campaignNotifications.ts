import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import {
  type AuditEntry,
  campaignPagePath,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { uniq } from 'lodash';
import { systemActor } from '../audit/entry';
import { getCampaign, type StoredCampaign } from '../campaigns/campaignStore';
import {
  countCoveredMembers,
  countMembersBy,
  type Counts,
  coveredMembersOf,
} from '../campaigns/memberStore';
import { countClusters, describeOutcomes } from '../campaigns/words';
import { groupsOf } from '../requests/reviews';
import { type Audience, campaignTurns, type Turn } from './turns';

// Not the campaign's title or description, which hold what a user typed.
const deeds: Record<StoredCampaign['change']['kind'], string> = {
  upgrade: 'upgrade',
  image: 'update the machine image of',
  maintenance: 'set the maintenance window of',
  hibernation: 'set the hibernation schedules of',
  patch: 'patch',
  adopt: 'adopt',
};

function notification(
  entry: AuditEntry,
  { id, change }: StoredCampaign,
  turn: Turn,
  about: { to: string[]; counts: Counts; owner?: string },
): NotificationSendOptions {
  const { to, counts, owner } = about;
  const outcomes = turn.withOutcomes && describeOutcomes(counts);
  return {
    recipients: {
      type: 'entity',
      entityRef: uniq(to),
      excludeEntityRef: entry.actor === systemActor ? undefined : entry.actor,
    },
    payload: {
      title: `${turn.headline}: campaign to ${deeds[change.kind]} ${countClusters(counts)}${owner ? ` of ${owner}` : ''}`,
      description: outcomes ? `${outcomes}. ${turn.next}` : turn.next,
      link: campaignPagePath(id),
      topic: 'Cluster campaigns',
      severity: turn.severity ?? 'normal',
      // A repeat after a crash then replaces the first.
      scope: `cluster-audit-${entry.sequence}${owner ? `-${owner}` : ''}`,
    },
  };
}

/** One for those who steer the campaign, and one for each owner about their own clusters. */
export async function campaignNotifications(
  db: Knex,
  entry: AuditEntry,
  approvers: string[],
): Promise<NotificationSendOptions[]> {
  const turn = campaignTurns[entry.event];
  if (!turn || !entry.campaignId) {
    return [];
  }
  const campaign = await getCampaign(db, entry.campaignId);
  const audiences: Record<Audience, string[]> = {
    requester: [campaign.requester],
    reviewers: groupsOf(campaign.appraisal.reviews),
    approvers,
    owner: [],
  };
  const to = turn.to.flatMap(audience => audiences[audience]);
  const counts = await countCoveredMembers(db, campaign.id);
  // Owners hear nothing of a campaign that was never approved.
  const byOwner =
    turn.to.includes('owner') && campaign.wave !== undefined
      ? await countMembersBy('owner', coveredMembersOf(db, campaign.id))
      : [];
  return [
    ...(to.length > 0 ? [{ to, counts }] : []),
    ...[...byOwner].map(([owner, own]) => ({
      to: [owner],
      counts: own,
      owner,
    })),
  ].map(about => notification(entry, campaign, turn, about));
}
