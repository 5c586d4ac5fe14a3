import { z } from 'zod';
import { budgetLineSchema, costSchema } from './cost';
import { environmentSchema, intentSchema, operationSchema } from './intent';
import { jsonObjectSchema } from './json';
import { filterSchema, pageQueryShape } from './page';
import { changeSchema, disruptionSchema, planSchema } from './plan';
import { approvalRouteSchema, reviewSchema } from './policy';
import { verdictSchema } from './verdict';

/** @public */
export const requestStateSchema = z.enum([
  'pending',
  'approved',
  'running',
  'converging',
  'succeeded',
  'failed',
  'rejected',
  'cancelled',
  'stale',
  'expired',
]);

/** @public */
export type RequestState = z.infer<typeof requestStateSchema>;

/**
 * A cluster has at most one request in these states.
 *
 * @public
 */
export const openStates: readonly RequestState[] = [
  'pending',
  'approved',
  'running',
  'converging',
];

/** @public */
export const planRequestSchema = intentSchema.extend({
  /** The cluster's open request, which filing this one cancels. */
  replaces: z.string().max(100).optional(),
  /** To adopt a cluster that Slipway cannot see. It is stored encrypted, and is in no answer. */
  stateFile: z.string().min(1).optional(),
});

/** @public */
export type PlanRequest = z.infer<typeof planRequestSchema>;

/** @public */
export const newRequestSchema = planRequestSchema.extend({
  reason: z.string().max(2000).optional(),
  /** The plan that the requester saw. If it has changed, nothing is filed. */
  digest: z.string().max(100).optional(),
});

/** @public */
export type NewRequest = z.infer<typeof newRequestSchema>;

/** @public */
export const voteSchema = z.object({
  voter: z.string(),
  decision: z.enum(['approve', 'reject']),
  comment: z.string().optional(),
  at: z.string(),
});

/** @public */
export type Vote = z.infer<typeof voteSchema>;

/** @public */
export const stepStateSchema = z.enum([
  'waiting',
  // It is next, and not ready. The task that reaches it ends, and a later one runs it.
  'deferred',
  'running',
  'succeeded',
  'skipped',
  'failed',
  'cancelled',
]);

/** @public */
export type StepState = z.infer<typeof stepStateSchema>;

/** @public */
export const logLineSchema = z.object({
  id: z.number(),
  at: z.string(),
  level: z.enum(['info', 'warn', 'error']),
  message: z.string(),
});

/** @public */
export type LogLine = z.infer<typeof logLineSchema>;

/** @public */
export const requestStepSchema = z.object({
  id: z.string(),
  title: z.string(),
  state: stepStateSchema,
  startedAt: z.string().optional(),
  finishedAt: z.string().optional(),
  log: z.array(logLineSchema),
});

/** @public */
export type RequestStep = z.infer<typeof requestStepSchema>;

/** @public */
export const emergencySchema = z.object({
  by: z.string(),
  reason: z.string(),
  at: z.string(),
  /** Until there is one, the request stays flagged. */
  review: z
    .object({ by: z.string(), comment: z.string(), at: z.string() })
    .optional(),
});

/**
 * Somebody ran the request without the votes that it needed.
 *
 * @public
 */
export type Emergency = z.infer<typeof emergencySchema>;

/** @public */
export const requestSummarySchema = z.object({
  id: z.string(),
  state: requestStateSchema,
  /** Why it failed, went stale, was rejected or is waiting. */
  message: z.string().optional(),
  /** Set while the `message` says what a person has to do, or what else the next step waits for. */
  waitsFor: z.enum(['person', 'step']).optional(),
  operation: operationSchema,
  action: z.string().optional(),
  provider: z.string(),
  target: z.string(),
  name: z.string(),
  owner: z.string(),
  /** The stricter of what it is now and what it would become. */
  environment: environmentSchema,
  disruption: disruptionSchema,
  cost: costSchema,
  /** The plan's changes, without their values. */
  changes: z.array(
    changeSchema.pick({ path: true, description: true, disruption: true }),
  ),
  /** A user ref, or `slipway` for a deletion at an end date. */
  requester: z.string(),
  /** The earlier request whose approval covers this one. */
  approvedIn: z.string().optional(),
  /** The campaign that filed it, and whose approval covers it. */
  campaignId: z.string().optional(),
  /** Set once it is approved. */
  approvedBy: approvalRouteSchema.optional(),
  emergency: emergencySchema.optional(),
  /** While it is pending: when it expires if it still lacks votes. */
  answerBy: z.string().optional(),
  reason: z.string().optional(),
  createdAt: z.string(),
  updatedAt: z.string(),
});

/** @public */
export type RequestSummary = z.infer<typeof requestSummarySchema>;

/** @public */
export const confirmationSchema = z.object({
  stepId: z.string(),
  statement: z.string(),
});

/**
 * What an owner or approver can vouch for, so that one step may start.
 *
 * @public
 */
export type Confirmation = z.infer<typeof confirmationSchema>;

/** @public */
export const clusterRequestSchema = requestSummarySchema.extend({
  /** As it was filed; `plan.intent` has the pinned values. */
  intent: intentSchema,
  plan: planSchema,
  votes: z.array(voteSchema),
  /** Those of the plan's reviews that the votes do not meet. */
  unmetReviews: z.array(reviewSchema),
  /** While it is pending: the owner's budgets as they stand now. */
  budgets: z.array(budgetLineSchema),
  steps: z.array(requestStepSchema),
  /** While a step waits for one. */
  confirmation: confirmationSchema.optional(),
  /** If it failed: what Slipway has made for the cluster so far. */
  made: z.array(z.object({ kind: z.string(), id: z.string() })),
  /** The request's audit entries, oldest first. The message of a `comment` is its text. */
  timeline: z.array(
    z.object({
      sequence: z.number(),
      at: z.string(),
      /** A user ref, or `slipway` for the backend itself. */
      actor: z.string(),
      event: z.string(),
      message: z.string(),
    }),
  ),
  can: z.object({
    approve: verdictSchema,
    reject: verdictSchema,
    cancel: verdictSchema,
    confirm: verdictSchema,
    retry: verdictSchema,
    comment: verdictSchema,
    /** Request the deletion of what a failed request left. */
    cleanUp: verdictSchema,
    /** Absent unless the config names an emergency group. */
    emergency: verdictSchema.optional(),
    reviewEmergency: verdictSchema,
  }),
});

/** @public */
export type ClusterRequest = z.infer<typeof clusterRequestSchema>;

/** @public */
export const requestQuerySchema = z.object({
  ...pageQueryShape,
  /**
   * `waiting` for the caller's vote, riskiest first; filed by the caller; or
   * `flagged` as emergencies that no second person has reviewed.
   */
  view: z.enum(['all', 'waiting', 'mine', 'flagged']).default('all'),
  state: requestStateSchema.optional(),
  target: filterSchema,
  name: filterSchema,
});

/** @public */
export type RequestQuery = z.input<typeof requestQuerySchema>;

/**
 * What a step's action learns each time that it reports in.
 *
 * @public
 */
export const stepProgressSchema = z.object({
  state: stepStateSchema,
  log: z.array(logLineSchema),
  result: jsonObjectSchema.optional(),
  error: z.string().optional(),
});

/** @public */
export type StepProgress = z.infer<typeof stepProgressSchema>;
