import type {
  CampaignMember,
  memberQuerySchema,
  Page,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { pickBy } from 'lodash';
import { z } from 'zod';
import { decodeCursor, readPage } from '../../database/cursor';
import { whereContains } from '../../database/whereContains';
import type { Participant } from '../../requests/Participant';
import type { MemberRow } from '../memberStore';
import { readableMembers } from './readableMembers';

function memberOf(row: MemberRow): CampaignMember {
  return {
    position: row.position,
    target: row.target,
    name: row.name,
    line: row.line ?? undefined,
    owner: row.owner ?? undefined,
    environment: row.environment ?? undefined,
    state: row.state,
    message: row.message ?? undefined,
    group: row.group_id ?? undefined,
    wave: row.wave ?? undefined,
    requestId: row.request_id ?? undefined,
  };
}

export async function listMembers(
  db: Knex,
  campaignId: string,
  { state, group, q, cursor, limit }: z.output<typeof memberQuerySchema>,
  participant: Participant,
): Promise<Page<CampaignMember>> {
  const matching = readableMembers(db, participant).where(
    pickBy({ campaign_id: campaignId, state, group_id: group }),
  );
  if (q) {
    whereContains(matching, 'lower(name)', q);
  }
  const after = cursor ? decodeCursor(cursor, z.int32()) : -1;
  const page = await readPage<MemberRow>({
    matching,
    following: rows => rows.where('position', '>', after).orderBy('position'),
    positionOf: row => row.position,
    limit,
  });
  return { ...page, items: page.items.map(memberOf) };
}
