import { z } from 'zod';
import { environmentSchema } from './intent';

/**
 * A number of votes, each from a different member of any of the groups.
 *
 * @public
 */
export const reviewSchema = z.object({
  groups: z.array(z.string()),
  votes: z.number(),
  /** The policy rule that asks for it, if one does. */
  rule: z.string().optional(),
  /** The groups' members when the plan was made, less the requester. Absent if there are over 20. */
  people: z.array(z.string()).optional(),
});

/** @public */
export type Review = z.infer<typeof reviewSchema>;

/** @public */
export const matchedRuleSchema = z.object({
  name: z.string(),
  /** `failed` is a rule that could not be evaluated, which sends the request to review. */
  effect: z.enum(['deny', 'warn', 'approve', 'review', 'failed']),
  message: z.string().optional(),
});

/** @public */
export type MatchedRule = z.infer<typeof matchedRuleSchema>;

/** @public */
export const policyDecisionSchema = z.object({
  outcome: z.enum(['denied', 'automatic', 'review']),
  /** The strictest that the cluster counts as, before or after. */
  environment: environmentSchema,
  rules: z.array(matchedRuleSchema),
  /** Why no rule can approve this request by itself, in sentences. */
  neverAutomatic: z.array(z.string()),
  /** Names the policy's text in the audit log. */
  version: z.string(),
});

/** @public */
export type PolicyDecision = z.infer<typeof policyDecisionSchema>;

/**
 * How a request came to be approved.
 *
 * @public
 */
export const approvalRouteSchema = z.enum([
  'votes',
  'automatic',
  'earlier-approval',
  'campaign',
  'emergency',
]);

/** @public */
export type ApprovalRoute = z.infer<typeof approvalRouteSchema>;
