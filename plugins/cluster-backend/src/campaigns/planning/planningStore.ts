import {
  disruptionSchema,
  environmentSchema,
  type Rollout,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { coveredMembersOf, type MemberRow, membersOf } from '../memberStore';
import type { Group } from './groupOf';

/** Development before staging, and production last. */
export const leastGuardedFirst = `case environment ${environmentSchema.options
  .map((environment, rank) => `when '${environment}' then ${rank}`)
  .join(' ')} end, position`;

function unplannedOf(db: Knex, campaignId: string): Knex.QueryBuilder {
  // In the words of the partial index, or SQLite would not use it.
  return membersOf(db, campaignId).whereRaw("state = 'unplanned'");
}

export function findTargetsToPlan(
  db: Knex,
  campaignId: string,
): Promise<string[]> {
  return unplannedOf(db, campaignId).groupBy('target').pluck('target');
}

export function readUnplanned(
  db: Knex,
  campaignId: string,
  { target, limit }: { target: string; limit: number },
): Promise<MemberRow[]> {
  return unplannedOf(db, campaignId)
    .where({ target })
    .orderBy('position')
    .limit(limit);
}

export async function excludeUnplanned(
  db: Knex,
  campaignId: string,
  { target, message }: { target: string; message: string },
): Promise<void> {
  await unplannedOf(db, campaignId)
    .where({ target })
    .update({ state: 'excluded', message, intent: null });
}

/** A group shows its first member, in whatever order they are planned. */
export async function saveGroup(
  db: Knex,
  { campaign_id, position }: MemberRow,
  { id, summary }: Group,
): Promise<void> {
  await db('campaign_groups')
    .insert({
      campaign_id,
      id,
      sample: position,
      harm: disruptionSchema.options.indexOf(summary.disruption),
      summary: JSON.stringify(summary),
    })
    .onConflict(['campaign_id', 'id'])
    .merge(['sample', 'summary'])
    .where('campaign_groups.sample', '>', position);
}

export async function assignWaves(
  db: Knex,
  campaignId: string,
  { canarySize, waveSize }: Rollout,
): Promise<void> {
  // Knex has no `update ... from` for SQLite.
  await db.raw(
    `update campaign_members
     set wave = case when turn < :canarySize then 0
       else 1 + (turn - cast(:canarySize as integer)) / cast(:waveSize as integer) end
     from (
       select position as place, row_number() over (order by ${leastGuardedFirst}) - 1 as turn
       from campaign_members where campaign_id = :campaignId and state = 'waiting'
     ) as line_up
     where campaign_id = :campaignId and position = place`,
    { campaignId, canarySize, waveSize },
  );
}

export function readLineUp(
  db: Knex,
  campaignId: string,
): Promise<{ digest: string; wave: number }[]> {
  return coveredMembersOf(db, campaignId)
    .select('digest', 'wave')
    .orderBy('position');
}
