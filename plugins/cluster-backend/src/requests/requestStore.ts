import { isDatabaseConflictError } from '@backstage/backend-plugin-api';
import { ConflictError, NotFoundError } from '@backstage/errors';
import {
  type ApprovalRoute,
  type ClusterRef,
  type Emergency,
  type Intent,
  openStates,
  type Plan,
  type RequestState,
  type RequestSummary,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { now, type StoredTime, toIso } from '../database/clock';
import type { ClusterSubject } from '../permissions/rules';
import { urgencyOf } from './urgency';

export interface RequestRow extends ClusterRef {
  number: number;
  id: string;
  cluster_id: string;
  state: RequestState;
  message: string | null;
  waits_for: RequestSummary['waitsFor'] | null;
  requester: string;
  owner: string;
  reason: string | null;
  approved_in: string | null;
  campaign_id: string | null;
  approved_by: ApprovalRoute | null;
  emergency: string | null;
  risk: number;
  cost_rise: number;
  answer_by: StoredTime;
  intent: string;
  plan: string;
  created_at: StoredTime;
  updated_at: StoredTime;
}

export interface StoredRequest extends ClusterRef {
  id: string;
  clusterId: string;
  state: RequestState;
  message?: string;
  waitsFor?: RequestSummary['waitsFor'];
  requester: string;
  owner: string;
  reason?: string;
  approvedIn?: string;
  campaignId?: string;
  approvedBy?: ApprovalRoute;
  emergency?: Emergency;
  /** While it is pending. */
  answerBy?: string;
  intent: Intent;
  plan: Plan;
  createdAt: string;
  updatedAt: string;
}

export type Filing = Pick<
  StoredRequest,
  'requester' | 'reason' | 'approvedIn' | 'campaignId' | 'intent' | 'plan'
>;

export function requestOf(row: RequestRow): StoredRequest {
  return {
    id: row.id,
    target: row.target,
    name: row.name,
    clusterId: row.cluster_id,
    state: row.state,
    message: row.message ?? undefined,
    waitsFor: row.waits_for ?? undefined,
    requester: row.requester,
    owner: row.owner,
    reason: row.reason ?? undefined,
    approvedIn: row.approved_in ?? undefined,
    campaignId: row.campaign_id ?? undefined,
    approvedBy: row.approved_by ?? undefined,
    emergency: row.emergency ? JSON.parse(row.emergency) : undefined,
    answerBy: row.state === 'pending' ? toIso(row.answer_by) : undefined,
    intent: JSON.parse(row.intent),
    plan: JSON.parse(row.plan),
    createdAt: toIso(row.created_at),
    updatedAt: toIso(row.updated_at),
  };
}

export function subjectOfRequest({
  target,
  owner,
  plan,
}: StoredRequest): ClusterSubject {
  return {
    target,
    provider: plan.provider,
    owners: [owner, plan.owner ?? owner],
  };
}

function found(row: RequestRow | undefined, id: string): StoredRequest {
  if (!row) {
    throw new NotFoundError(`There is no request ${id}.`);
  }
  return requestOf(row);
}

export async function getRequest(db: Knex, id: string): Promise<StoredRequest> {
  return found(await db<RequestRow>('requests').where({ id }).first(), id);
}

/** Every change to a request, its votes or its run starts here, so they take turns. */
export async function lockRequest(
  db: Knex.Transaction,
  id: string,
): Promise<StoredRequest> {
  return found(
    await db<RequestRow>('requests').where({ id }).forUpdate().first(),
    id,
  );
}

/** Resolves to false if the cluster has an open request. */
export async function insertRequest(
  db: Knex,
  request: Filing &
    Pick<StoredRequest, 'id' | 'target' | 'name' | 'clusterId' | 'owner'>,
  answerMs: number,
): Promise<boolean> {
  const { clusterId, approvedIn, campaignId, intent, plan, ...plain } = request;
  const inserted = await db('requests')
    .insert({
      ...plain,
      cluster_id: clusterId,
      approved_in: approvedIn,
      campaign_id: campaignId,
      provider: plan.provider,
      next_owner: plan.owner ?? request.owner,
      ...urgencyOf(plan),
      state: 'pending',
      answer_by: now(db, answerMs),
      intent: JSON.stringify(intent),
      plan: JSON.stringify(plan),
      created_at: now(db),
      updated_at: now(db),
    })
    .onConflict()
    .ignore()
    .returning('id');
  return inserted.length > 0;
}

export async function updateRequest(
  db: Knex,
  id: string,
  change: Pick<StoredRequest, 'state' | 'message' | 'waitsFor'>,
): Promise<void> {
  try {
    await db('requests')
      .where({ id })
      .update({
        state: change.state,
        message: change.message ?? null,
        waits_for: change.waitsFor ?? null,
        updated_at: now(db),
      });
  } catch (error) {
    // A retry opens a request again, and can lose that race to a new one.
    throw isDatabaseConflictError(error)
      ? new ConflictError('The cluster has another open request.')
      : error;
  }
}

export async function noteApprovalRoute(
  db: Knex,
  id: string,
  route: ApprovalRoute,
): Promise<void> {
  await db('requests').where({ id }).update({ approved_by: route });
}

export async function saveEmergency(
  db: Knex,
  id: string,
  emergency: Emergency,
): Promise<void> {
  await db('requests')
    .where({ id })
    .update({
      emergency: JSON.stringify(emergency),
      flagged: !emergency.review,
    });
}

/** Resolves to how many there are with this one. */
export async function countComment(db: Knex, id: string): Promise<number> {
  const [{ comments }] = await db('requests')
    .where({ id })
    .increment('comments')
    .returning<{ comments: number }[]>('comments');
  return comments;
}

export function findUnansweredIds(db: Knex): Promise<string[]> {
  return db('requests')
    .where({ state: 'pending' })
    .where('answer_by', '<=', now(db))
    .pluck('id');
}

function requestsOf(db: Knex, { target, name }: ClusterRef): Knex.QueryBuilder {
  return db('requests').where({ target, name });
}

/** Makes observers that poll look again soon. */
export async function touchOpenRequest(
  db: Knex,
  cluster: ClusterRef,
): Promise<void> {
  await requestsOf(db, cluster)
    .whereIn('state', openStates)
    .update({ updated_at: now(db) });
}

export async function findOpenRequestId(
  db: Knex,
  cluster: ClusterRef,
): Promise<string | undefined> {
  return (
    await requestsOf(db, cluster).whereIn('state', openStates).first('id')
  )?.id;
}

export async function findNewestRequest(
  db: Knex,
  cluster: ClusterRef,
): Promise<StoredRequest | undefined> {
  const row = await requestsOf(db, cluster).orderBy('number', 'desc').first();
  return row && requestOf(row);
}
