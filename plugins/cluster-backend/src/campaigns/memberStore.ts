import type {
  ClusterRef,
  Environment,
  Health,
  MemberState,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { chunk } from 'lodash';
import type { StoredTime } from '../database/clock';
import type { ClusterSubject } from '../permissions/rules';
import type { Candidate } from './members';

export interface MemberRow extends ClusterRef {
  campaign_id: string;
  position: number;
  line: number | null;
  provider: string | null;
  owner: string | null;
  environment: Environment | null;
  state: MemberState;
  message: string | null;
  intent: string | null;
  digest: string | null;
  group_id: string | null;
  wave: number | null;
  request_id: string | null;
  health_before: Health | null;
  well_since: StoredTime | null;
}

export type MemberKey = Pick<MemberRow, 'campaign_id' | 'position' | 'state'>;

export type Counts = Partial<Record<MemberState, number>>;

export function membersOf(db: Knex, campaignId: string): Knex.QueryBuilder {
  return db('campaign_members').where({ campaign_id: campaignId });
}

/** Those that the campaign's digest covers. */
export function coveredMembersOf(
  db: Knex,
  campaignId: string,
): Knex.QueryBuilder {
  return membersOf(db, campaignId).whereNotNull('digest');
}

export async function insertMembers(
  db: Knex,
  campaignId: string,
  candidates: Candidate[],
): Promise<void> {
  for (const batch of chunk([...candidates.entries()], 250)) {
    await db('campaign_members').insert(
      batch.map(([position, candidate]) => ({
        campaign_id: campaignId,
        position,
        target: candidate.target,
        name: candidate.name,
        line: candidate.line,
        owner: candidate.owner,
        ...('intent' in candidate
          ? { state: 'unplanned', intent: JSON.stringify(candidate.intent) }
          : { state: candidate.state, message: candidate.message }),
      })),
    );
  }
}

/** Resolves to false, and changes nothing, if the member has left the state in which it was read. */
export async function updateMember(
  db: Knex,
  { campaign_id, position, state }: MemberKey,
  change: Partial<MemberRow>,
): Promise<boolean> {
  return (
    (await db('campaign_members')
      .where({ campaign_id, position, state })
      .update(change)) > 0
  );
}

export async function hasMembersIn(
  db: Knex,
  campaignId: string,
  states: MemberState[],
): Promise<boolean> {
  return Boolean(
    await membersOf(db, campaignId).whereIn('state', states).first('state'),
  );
}

/** For a campaign that has ended. */
export async function dropRemainingMembers(
  db: Knex,
  campaignId: string,
): Promise<void> {
  await membersOf(db, campaignId)
    .where({ state: 'waiting' })
    .update({ state: 'cancelled', intent: null });
  await membersOf(db, campaignId)
    .where({ state: 'unplanned' })
    .update({ intent: null });
}

/** The covered members as a permission policy would see their requests, each kind once. */
export async function readSubjects(
  db: Knex,
  campaignId: string,
): Promise<ClusterSubject[]> {
  const rows: { target: string; provider: string; owner: string }[] =
    await coveredMembersOf(db, campaignId).distinct(
      'target',
      'provider',
      'owner',
    );
  return rows.map(({ owner, ...place }) => ({ ...place, owners: [owner] }));
}

/** For each value of the column, how many of the members are in each state. */
export async function countMembersBy(
  column: 'campaign_id' | 'owner',
  members: Knex.QueryBuilder,
): Promise<Map<string, Counts>> {
  const rows: { key: string; state: MemberState; total: number | string }[] =
    await members
      .select({ key: column }, 'state')
      .count({ total: '*' })
      .groupBy(column, 'state');
  const counts = new Map<string, Counts>();
  for (const { key, state, total } of rows) {
    counts.set(key, { ...counts.get(key), [state]: Number(total) });
  }
  return counts;
}

export async function countCoveredMembers(
  db: Knex,
  campaignId: string,
): Promise<Counts> {
  const covered = coveredMembersOf(db, campaignId);
  return (await countMembersBy('campaign_id', covered)).get(campaignId) ?? {};
}
