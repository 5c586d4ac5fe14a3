import type {
  Caller,
  ClusterRequest,
  Page,
  requestQuerySchema,
  RequestSummary,
  Verdict,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { omit, pick } from 'lodash';
import { z } from 'zod';
import { readRequestEntries } from '../audit/chain';
import { decodeCursor, readPage } from '../database/cursor';
import { readLog, readSteps } from '../runs/stepStore';
import {
  getRequest,
  requestOf,
  type RequestRow,
  type StoredRequest,
} from './requestStore';
import { unmetReviews } from './reviews';
import { type Decision, objectionTo } from './rights';
import { readSituation } from './situation';

type Query = z.output<typeof requestQuerySchema>;

function summarise({
  clusterId: _,
  intent,
  plan,
  ...request
}: StoredRequest): RequestSummary {
  return {
    ...request,
    ...pick(intent, 'operation', 'action'),
    ...pick(plan, 'provider', 'environment', 'disruption', 'cost'),
    changes: plan.changes.map(change =>
      pick(change, 'path', 'description', 'disruption'),
    ),
  };
}

/** Without a caller, as for a service token, nothing is allowed. */
export async function viewRequest(
  db: Knex,
  id: string,
  caller?: Caller,
): Promise<ClusterRequest> {
  const request = await getRequest(db, id);
  const [situation, steps, log, entries] = await Promise.all([
    readSituation(db, request),
    readSteps(db, id),
    readLog(db, id),
    readRequestEntries(db, id),
  ]);
  const verdict = (decision: Decision): Verdict => {
    const reason = caller
      ? objectionTo(decision, { ...situation, caller })?.message
      : 'Only a person can do this.';
    return { allowed: !reason, reason };
  };
  return {
    ...summarise(request),
    intent: request.intent,
    plan: request.plan,
    votes: situation.votes.map(vote => omit(vote, 'groups')),
    unmetReviews: unmetReviews(request.plan.reviews, situation.votes),
    budgets: [],
    made: [],
    steps: request.plan.steps.map(step => ({
      id: step.id,
      title: step.title,
      state: steps.get(step.id)?.state ?? (step.needed ? 'waiting' : 'skipped'),
      startedAt: steps.get(step.id)?.startedAt,
      finishedAt: steps.get(step.id)?.finishedAt,
      log: log
        .filter(line => line.stepId === step.id)
        .map(line => omit(line, 'stepId')),
    })),
    timeline: entries.map(entry =>
      pick(entry, 'sequence', 'at', 'actor', 'event', 'message'),
    ),
    can: {
      approve: verdict('approve'),
      reject: verdict('reject'),
      cancel: verdict('cancel'),
      retry: verdict('retry'),
      comment: verdict('cancel'),
      cleanUp: verdict('retry'),
      reviewEmergency: verdict('retry'),
    },
  };
}

function matching(
  db: Knex,
  query: Query,
  { user, groups }: Pick<Caller, 'user' | 'groups'>,
): Knex.QueryBuilder {
  const rows = db('requests');
  for (const column of ['state', 'target', 'name'] as const) {
    if (query[column]) {
      rows.where(column, query[column]);
    }
  }
  if (query.view === 'mine') {
    rows.where({ requester: user });
  }
  if (query.view === 'waiting') {
    const ofRequest = { request_id: db.ref('requests.id') };
    rows
      .where({ state: 'pending' })
      .whereNot({ requester: user })
      .whereExists(
        db('awaited_groups').where(ofRequest).whereIn('group_ref', groups),
      )
      .whereNotExists(db('votes').where({ ...ofRequest, voter: user }));
  }
  return rows;
}

/** Newest first. */
export async function listRequests(
  db: Knex,
  query: Query,
  caller?: Caller,
): Promise<Page<RequestSummary>> {
  const before = query.cursor && decodeCursor(query.cursor, z.int32());
  const page = await readPage<RequestRow>({
    matching: matching(db, query, caller ?? { user: '', groups: [] }),
    following: rows =>
      (before ? rows.where('number', '<', before) : rows).orderBy(
        'number',
        'desc',
      ),
    positionOf: row => row.number,
    limit: query.limit,
  });
  return { ...page, items: page.items.map(row => summarise(requestOf(row))) };
}
