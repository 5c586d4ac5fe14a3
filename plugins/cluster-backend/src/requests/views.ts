import type {
  ClusterRequest,
  RequestStep,
  RequestSummary,
  Verdict,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { omit, pick } from 'lodash';
import { readRequestEntries } from '../audit/chain';
import type { Accountant } from '../costs/Accountant';
import type { Database } from '../database/Database';
import { readLedger } from '../inventory/ledger';
import { verdictOf } from '../permissions/verdictOf';
import {
  mayReadBudgets,
  withReadableBudgets,
} from '../planning/withReadableBudgets';
import { readLog, readSteps } from '../runs/stepStore';
import type { Participant } from './Participant';
import {
  getRequest,
  type StoredRequest,
  subjectOfRequest,
} from './requestStore';
import { unmetReviews } from './reviews';
import { type Decision, objectionTo } from './rights';
import { readSituation } from './situation';

export function summarise({
  clusterId: _,
  intent,
  plan,
  ...request
}: StoredRequest): RequestSummary {
  return {
    ...request,
    ...pick(intent, 'operation', 'action'),
    ...pick(plan, 'provider', 'disruption', 'cost'),
    environment: plan.policy.environment,
    changes: plan.changes.map(change =>
      pick(change, 'path', 'description', 'disruption'),
    ),
  };
}

async function viewSteps(
  db: Knex,
  { id, plan }: StoredRequest,
): Promise<RequestStep[]> {
  const [steps, log] = await Promise.all([readSteps(db, id), readLog(db, id)]);
  return plan.steps.map(step => ({
    id: step.id,
    title: step.title,
    state: steps.get(step.id)?.state ?? (step.needed ? 'waiting' : 'skipped'),
    startedAt: steps.get(step.id)?.startedAt,
    finishedAt: steps.get(step.id)?.finishedAt,
    log: log
      .filter(line => line.stepId === step.id)
      .map(line => omit(line, 'stepId')),
  }));
}

export async function viewRequest(
  id: string,
  participant: Participant,
  deps: { database: Database; accountant: Accountant; emergencyGroup?: string },
): Promise<ClusterRequest> {
  const { db } = deps.database;
  const request = await getRequest(db, id);
  const { grants } = participant;
  grants.assert('read', subjectOfRequest(request));
  const [situation, steps, entries, budgets, made] = await Promise.all([
    readSituation(db, request),
    viewSteps(db, request),
    readRequestEntries(db, id),
    request.state === 'pending' && mayReadBudgets(request.plan, grants)
      ? deps.accountant.budgetsOf(db, request)
      : [],
    request.state === 'failed' ? readLedger(db, request.clusterId) : [],
  ]);
  const verdict = (decision: Decision): Verdict =>
    verdictOf(objectionTo(decision, situation, participant));
  const { wait } = situation;
  return {
    ...summarise(request),
    intent: request.intent,
    plan: withReadableBudgets(request.plan, grants),
    votes: situation.votes.map(vote => omit(vote, 'groups')),
    unmetReviews: unmetReviews(request.plan.reviews, situation.votes),
    budgets,
    steps: steps.map(step =>
      step.id === wait?.stepId ? { ...step, state: 'deferred' } : step,
    ),
    confirmation:
      wait?.confirmation === undefined
        ? undefined
        : { stepId: wait.stepId, statement: wait.confirmation },
    made,
    timeline: entries.map(entry =>
      pick(entry, 'sequence', 'at', 'actor', 'event', 'message'),
    ),
    can: {
      approve: verdict('approve'),
      reject: verdict('reject'),
      cancel: verdict('cancel'),
      confirm: verdict('confirm'),
      retry: verdict('retry'),
      comment: verdict('comment'),
      cleanUp: verdict('cleanUp'),
      emergency: deps.emergencyGroup ? verdict('emergency') : undefined,
      reviewEmergency: verdict('reviewEmergency'),
    },
  };
}
