import type { Page, PlanGroup } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { z } from 'zod';
import { decodeCursor, readPage } from '../../database/cursor';
import type { Participant } from '../../requests/Participant';
import type { Group } from '../planning/groupOf';
import { readableMembers } from './readableMembers';

interface Row {
  id: string;
  harm: number;
  summary: string;
  sample: number;
  size: number | string;
  first_member: number;
}

const positionSchema = z.tuple([z.int32(), z.int32(), z.int32()]);

/** Those with a member that the caller may read, and only such members counted. */
function readableGroups(
  db: Knex,
  campaignId: string,
  participant: Participant,
): Knex.QueryBuilder {
  const sizes = readableMembers(db, participant)
    .where({ campaign_id: campaignId })
    .select('group_id')
    .count({ size: '*' })
    .min({ first_member: 'position' })
    .groupBy('group_id');
  return db('campaign_groups')
    .join(sizes.as('sizes'), 'sizes.group_id', 'campaign_groups.id')
    .where({ campaign_id: campaignId });
}

export async function countGroups(
  db: Knex,
  campaignId: string,
  participant: Participant,
): Promise<number> {
  const [{ total }] = await readableGroups(db, campaignId, participant).count({
    total: '*',
  });
  return Number(total);
}

function groupOf({ id, size, summary, sample, first_member }: Row): PlanGroup {
  const group: Group['summary'] = JSON.parse(summary);
  return {
    ...group,
    id,
    size: Number(size),
    // They may speak of a cluster or a budget that the caller cannot read.
    findings: first_member === sample ? group.findings : [],
  };
}

/** The most disruptive first, then the largest. */
export async function listGroups(
  db: Knex,
  campaignId: string,
  { cursor, limit }: { cursor?: string; limit: number },
  participant: Participant,
): Promise<Page<PlanGroup>> {
  const order = '-harm, -size, sample';
  const after = cursor && decodeCursor(cursor, positionSchema);
  const page = await readPage<Row>({
    matching: readableGroups(db, campaignId, participant),
    following: rows =>
      (after
        ? rows.whereRaw(`(${order}) > (?, ?, ?)`, after)
        : rows
      ).orderByRaw(order),
    positionOf: ({ harm, size, sample }) => [-harm, -Number(size), sample],
    limit,
  });
  return { ...page, items: page.items.map(groupOf) };
}
