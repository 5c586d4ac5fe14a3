import { NotFoundError } from '@backstage/errors';
import type {
  Campaign,
  CampaignState,
  ClusterFilter,
  Rollout,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { now, type StoredTime, toIso } from '../database/clock';
import { isPostgres } from '../database/dialect';
import type { Grants } from '../permissions/Grants';
import type { StoredVote } from '../requests/voteStore';
import type { Appraisal } from './planning/appraisal';

export interface StoredCampaign {
  id: string;
  state: CampaignState;
  message?: string;
  requester: string;
  title: string;
  description: string;
  reason?: string;
  filter: ClusterFilter;
  change: Campaign['change'];
  rollout: Rollout;
  /** The permission policy's answers for the requester, under which the members are planned. */
  grants: Grants<'read' | 'request'>['decisions'];
  appraisal: Appraisal;
  digest?: string;
  submitted: boolean;
  votes: StoredVote[];
  waveCount: number;
  wave?: number;
  /** Since it was last resumed from a stop. */
  failures: number;
  answerBy: string;
  createdAt: string;
  updatedAt: string;
}

/** All but the CSV file, which may be megabytes. */
export const campaignColumns = [
  'number',
  'id',
  'state',
  'message',
  'requester',
  'title',
  'description',
  'reason',
  'filter',
  'change',
  'rollout',
  'grants',
  'appraisal',
  'digest',
  'submitted',
  'votes',
  'wave_count',
  'wave',
  'failures',
  'answer_by',
  'created_at',
  'updated_at',
] satisfies (keyof CampaignRow)[];

export interface CampaignRow {
  number: number;
  id: string;
  state: CampaignState;
  message: string | null;
  requester: string;
  title: string;
  description: string;
  reason: string | null;
  filter: string;
  change: string;
  rollout: string;
  grants: string;
  appraisal: string;
  digest: string | null;
  submitted: boolean | number;
  votes: string;
  wave_count: number;
  wave: number | null;
  failures: number;
  answer_by: StoredTime;
  created_at: StoredTime;
  updated_at: StoredTime;
}

export function campaignOf(row: CampaignRow): StoredCampaign {
  return {
    id: row.id,
    state: row.state,
    message: row.message ?? undefined,
    requester: row.requester,
    title: row.title,
    description: row.description,
    reason: row.reason ?? undefined,
    filter: JSON.parse(row.filter),
    change: JSON.parse(row.change),
    rollout: JSON.parse(row.rollout),
    grants: JSON.parse(row.grants),
    appraisal: JSON.parse(row.appraisal),
    digest: row.digest ?? undefined,
    submitted: Boolean(row.submitted),
    votes: JSON.parse(row.votes),
    waveCount: row.wave_count,
    wave: row.wave ?? undefined,
    failures: row.failures,
    answerBy: toIso(row.answer_by),
    createdAt: toIso(row.created_at),
    updatedAt: toIso(row.updated_at),
  };
}

export function noSuchCampaign(id: string): Error {
  return new NotFoundError(`There is no campaign ${id}.`);
}

async function readOne(
  rows: Knex.QueryBuilder,
  id: string,
): Promise<StoredCampaign> {
  const row: CampaignRow | undefined = await rows
    .where({ id })
    .first(campaignColumns);
  if (!row) {
    throw noSuchCampaign(id);
  }
  return campaignOf(row);
}

export function getCampaign(db: Knex, id: string): Promise<StoredCampaign> {
  return readOne(db('campaigns'), id);
}

/** Every change to a campaign or its members starts here, before any request is locked. */
export function lockCampaign(
  db: Knex.Transaction,
  id: string,
): Promise<StoredCampaign> {
  return readOne(db('campaigns').forUpdate(), id);
}

export async function readCsv(db: Knex, id: string): Promise<string> {
  return (await db('campaigns').where({ id }).first('csv')).csv;
}

export async function insertCampaign(
  db: Knex,
  campaign: Pick<
    StoredCampaign,
    | 'id'
    | 'requester'
    | 'title'
    | 'description'
    | 'reason'
    | 'filter'
    | 'change'
    | 'rollout'
    | 'grants'
    | 'appraisal'
  > & { csv?: string },
  answerMs: number,
): Promise<void> {
  const { filter, change, rollout, grants, appraisal, ...plain } = campaign;
  await db('campaigns').insert({
    ...plain,
    state: 'planning',
    filter: JSON.stringify(filter),
    change: JSON.stringify(change),
    rollout: JSON.stringify(rollout),
    grants: JSON.stringify(grants),
    appraisal: JSON.stringify(appraisal),
    answer_by: now(db, answerMs),
    created_at: now(db),
    updated_at: now(db),
  });
}

export type CampaignUpdate = Partial<
  Pick<
    StoredCampaign,
    | 'state'
    | 'appraisal'
    | 'digest'
    | 'submitted'
    | 'votes'
    | 'waveCount'
    | 'wave'
    | 'failures'
  >
> & { message?: string | null; answerInMs?: number };

/** Leaves alone what the update does not name. */
export async function updateCampaign(
  db: Knex,
  id: string,
  { appraisal, votes, waveCount, answerInMs, ...plain }: CampaignUpdate,
): Promise<void> {
  await db('campaigns')
    .where({ id })
    .update({
      ...plain,
      appraisal: appraisal && JSON.stringify(appraisal),
      votes: votes && JSON.stringify(votes),
      wave_count: waveCount,
      answer_by: answerInMs && now(db, answerInMs),
      updated_at: now(db),
    });
}

/** Makes one person's new campaigns take turns. SQLite runs one transaction at a time anyway. */
export async function lockRequester(
  db: Knex.Transaction,
  requester: string,
): Promise<void> {
  if (isPostgres(db)) {
    await db.raw('select pg_advisory_xact_lock(hashtextextended(?, 0))', [
      `cluster campaigns of ${requester}`,
    ]);
  }
}

export function findIdsBeingPlanned(
  db: Knex,
  requester: string,
): Promise<string[]> {
  return db('campaigns').where({ requester, state: 'planning' }).pluck('id');
}

export function findUnansweredIds(db: Knex): Promise<string[]> {
  return db('campaigns')
    .whereIn('state', ['draft', 'pending'])
    .where('answer_by', '<=', now(db))
    .pluck('id');
}

/** Those with work to do. One that is paused or cancelled still follows the members that have begun. */
export async function findActiveIds(db: Knex): Promise<string[]> {
  const rows: { id: string }[] = await db('campaigns')
    .select('id')
    .whereIn('state', ['planning', 'running'])
    .union(
      db('campaign_members')
        .select('campaign_id')
        // In the words of the partial index, or SQLite would not use it.
        .whereRaw("state in ('running', 'soaking')"),
    );
  return rows.map(({ id }) => id);
}
