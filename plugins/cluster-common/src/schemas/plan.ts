import { z } from 'zod';
import { budgetLineSchema, costSchema } from './cost';
import { differenceSchema } from './difference';
import { findingSchema } from './finding';
import { environmentSchema, intentSchema } from './intent';
import { policyDecisionSchema, reviewSchema } from './policy';
import { rangeSchema } from './range';

/**
 * What autoscaling may range over. CPU and memory are absent where the target
 * does not describe the machines.
 *
 * @public
 */
export const sizeSchema = z.object({
  nodes: rangeSchema,
  cpus: rangeSchema.optional(),
  memoryGiB: rangeSchema.optional(),
});

/** @public */
export type Size = z.infer<typeof sizeSchema>;

/**
 * One line of a summary, such as "Region: RegionOne".
 *
 * @public
 */
export const factSchema = z.object({ label: z.string(), value: z.string() });

/** @public */
export type Fact = z.infer<typeof factSchema>;

/**
 * From the least to the most disruptive.
 *
 * @public
 */
export const disruptionSchema = z.enum(['none', 'rolling', 'destructive']);

/** @public */
export type Disruption = z.infer<typeof disruptionSchema>;

/**
 * Only a change within the spec has an address. The path of another is empty
 * for the whole cluster, or `owner`, `environment`, `expiresAt` or `action`.
 *
 * @public
 */
export const changeSchema = differenceSchema.partial({ address: true }).extend({
  /** The change and its effect, in words. */
  description: z.string(),
  disruption: disruptionSchema,
});

/** @public */
export type Change = z.infer<typeof changeSchema>;

/** @public */
export const fileSchema = z.object({ path: z.string(), content: z.string() });

const resourceSchema = z.object({
  title: z.string(),
  /** For a firewall rule, its ports, sources and targets. */
  detail: z.string().optional(),
  /** The run that makes it also removes it. */
  isTemporary: z.boolean(),
});

/** @public */
export const planSchema = z.object({
  digest: z.string(),
  provider: z.string(),
  /** What the target pointed at, such as one Gardener project. The plan runs nowhere else. */
  place: z.string(),
  /** The intent with every value pinned that would otherwise float. */
  intent: intentSchema,
  /** The provider's id of the existing cluster that this plan is for, and for no other of its name. */
  externalId: z.string().optional(),
  /** As they will be afterwards. */
  owner: z.string().optional(),
  environment: environmentSchema,
  findings: z.array(findingSchema),
  facts: z.array(factSchema),
  changes: z.array(changeSchema),
  disruption: disruptionSchema,
  /** Paths of fields that the provider passes on without checking them itself. */
  unmodelled: z.array(z.string()),
  files: z.array(fileSchema),
  /** What the plan makes in a cloud, or a delete removes, by project. */
  resources: z.record(z.string(), z.array(resourceSchema)).optional(),
  steps: z.array(
    z.object({ id: z.string(), title: z.string(), needed: z.boolean() }),
  ),
  size: sizeSchema.optional(),
  /** For a delete: the catalog entities that depend on the cluster. */
  dependents: z.array(z.string()).optional(),
  cost: costSchema,
  /** The owner's, as they stood when the plan was made. */
  budgets: z.array(budgetLineSchema),
  policy: policyDecisionSchema,
  /** All of them must be met. None, if the plan is approved automatically or denied. */
  reviews: z.array(reviewSchema),
});

/**
 * What an intent would do now.
 *
 * @public
 */
export type Plan = z.infer<typeof planSchema>;
