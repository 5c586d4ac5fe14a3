import type {
  campaignQuerySchema,
  CampaignSummary,
  Page,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { pick } from 'lodash';
import { z } from 'zod';
import { decodeCursor, readPage } from '../../database/cursor';
import type { ClusterSubject } from '../../permissions/rules';
import type { Participant } from '../../requests/Participant';
import {
  campaignColumns,
  campaignOf,
  type CampaignRow,
  type StoredCampaign,
} from '../campaignStore';
import { countMembersBy, readSubjects } from '../memberStore';
import { objectionTo } from '../rights';
import { readableMembers } from './readableMembers';

export async function summarise(
  db: Knex,
  campaigns: StoredCampaign[],
  participant: Participant,
): Promise<CampaignSummary[]> {
  const ids = campaigns.map(({ id }) => id);
  const counts = await countMembersBy(
    'campaign_id',
    readableMembers(db, participant).whereIn('campaign_id', ids),
  );
  return campaigns.map(campaign => ({
    ...pick(campaign, 'id', 'title', 'description', 'state', 'message'),
    ...pick(campaign, 'requester', 'createdAt', 'updatedAt'),
    counts: counts.get(campaign.id) ?? {},
  }));
}

/** Few are pending at a time, so each is put to the very rules that a vote is. */
async function findAwaitingIds(
  db: Knex,
  participant: Participant,
): Promise<string[]> {
  const rows: CampaignRow[] = await db('campaigns')
    .select(campaignColumns)
    .where({ state: 'pending' });
  const ids: string[] = [];
  for (const campaign of rows.map(campaignOf)) {
    const mayVote = (subjects: ClusterSubject[]): boolean =>
      !objectionTo('approve', { campaign, subjects }, participant);
    // Most callers are no reviewers, which shows without reading the members.
    if (mayVote([]) && mayVote(await readSubjects(db, campaign.id))) {
      ids.push(campaign.id);
    }
  }
  return ids;
}

export async function listCampaigns(
  db: Knex,
  { view, cursor, limit }: z.output<typeof campaignQuerySchema>,
  participant: Participant,
): Promise<Page<CampaignSummary>> {
  const matching = db('campaigns');
  if (view === 'waiting') {
    matching.whereIn('id', await findAwaitingIds(db, participant));
  } else {
    matching.where(either => {
      either.where({ requester: participant.ref });
      if (view === 'all') {
        const members = readableMembers(db, participant).where({
          campaign_id: db.ref('campaigns.id'),
        });
        either.orWhere(others =>
          others.where({ submitted: true }).whereExists(members),
        );
      }
    });
  }
  const before = cursor && decodeCursor(cursor, z.int32());
  const page = await readPage<CampaignRow>({
    matching,
    following: rows =>
      (before ? rows.where('number', '<', before) : rows)
        .select(campaignColumns)
        .orderBy('number', 'desc'),
    positionOf: row => row.number,
    limit,
  });
  const campaigns = page.items.map(campaignOf);
  return { ...page, items: await summarise(db, campaigns, participant) };
}
