import { z } from 'zod';
import { differenceSchema } from './difference';
import { environmentSchema } from './intent';
import { jsonObjectSchema } from './json';
import { filterSchema, pageQueryShape } from './page';
import { factSchema, sizeSchema } from './plan';
import { verdictSchema } from './verdict';

/** @public */
export const phaseSchema = z.enum([
  'creating',
  'ready',
  'updating',
  'hibernated',
  'deleting',
  'failed',
  'missing',
  'unknown',
]);

/** @public */
export type Phase = z.infer<typeof phaseSchema>;

/** @public */
export const healthSchema = z.enum([
  'healthy',
  'degraded',
  'unhealthy',
  'unknown',
]);

/** @public */
export type Health = z.infer<typeof healthSchema>;

/** @public */
export const problemSchema = z.object({
  code: z.string(),
  /** The provider's own words. */
  cause: z.string(),
  /** What to do about it. */
  advice: z.string(),
  whoseMove: z.enum(['owner', 'platform', 'cloud']),
  /** Whether the provider tries again by itself. */
  retried: z.boolean(),
});

/** @public */
export type Problem = z.infer<typeof problemSchema>;

/** @public */
export const clusterStatusSchema = z.object({
  phase: phaseSchema,
  health: healthSchema,
  message: z.string(),
  /** Of the operation under way, from 0 to 100. */
  progress: z.number().optional(),
  version: z.string().optional(),
  size: sizeSchema.optional(),
  apiServer: z.string().optional(),
  /** Its CA bundle in PEM, where Slipway holds a kubeconfig. */
  authority: z.string().optional(),
  facts: z.array(factSchema),
  pools: z.array(
    z.object({
      name: z.string(),
      machineType: z.string(),
      image: z.string().optional(),
      zones: z.array(z.string()),
      min: z.number(),
      max: z.number(),
    }),
  ),
  /** In place of pools, where the owner names each machine. */
  hosts: z
    .array(
      z.object({
        name: z.string(),
        role: z.string(),
        state: z.enum(['ready', 'not-ready', 'waiting', 'unknown']),
        /** Its version, or why it has no Node. */
        note: z.string().optional(),
      }),
    )
    .optional(),
  conditions: z.array(
    z.object({
      title: z.string(),
      state: z.enum(['ok', 'progressing', 'failing', 'unknown']),
      message: z.string().optional(),
    }),
  ),
  problems: z.array(problemSchema),
  /** Somebody else's tool may deploy it now, and no kubeconfig has verified its nodes yet. */
  awaitsKubeconfig: z.boolean().optional(),
  /** Set while the target is not being observed: the rest is from that time. */
  lastSeen: z
    .object({ at: z.string(), phase: phaseSchema, health: healthSchema })
    .optional(),
});

/** @public */
export type ClusterStatus = z.infer<typeof clusterStatusSchema>;

/**
 * What a list says of a status.
 *
 * @public
 */
export const briefStatusSchema = clusterStatusSchema.pick({
  phase: true,
  health: true,
  message: true,
  progress: true,
  version: true,
  size: true,
  lastSeen: true,
});

/** @public */
export type BriefStatus = z.infer<typeof briefStatusSchema>;

/** @public */
export const clusterSummarySchema = z.object({
  target: z.string(),
  name: z.string(),
  provider: z.string(),
  owner: z.string(),
  environment: environmentSchema,
  /** Made or adopted by Slipway, rather than only seen by it. */
  managed: z.boolean(),
  drifted: z.boolean(),
  expiresAt: z.string().optional(),
  status: briefStatusSchema,
});

/** @public */
export type ClusterSummary = z.infer<typeof clusterSummarySchema>;

/** @public */
export const clusterSchema = clusterSummarySchema.extend({
  status: clusterStatusSchema,
  spec: jsonObjectSchema,
  openRequestId: z.string().optional(),
  /** From what was approved (`before`) to what is there (`after`). */
  drift: z.array(differenceSchema),
  /** The earliest time of deletion: the end date, or the end of the reminder's notice if that is later. */
  deletesAt: z.string().optional(),
  can: z.object({
    /** Update, operate, release or delete. */
    change: verdictSchema,
    adopt: verdictSchema,
    /** Download a kubeconfig. */
    access: verdictSchema,
    /** Attach a kubeconfig. Absent unless somebody else's tool deploys the cluster. */
    attach: verdictSchema.optional(),
  }),
});

/** @public */
export type Cluster = z.infer<typeof clusterSchema>;

/** @public */
export interface ClusterRef {
  target: string;
  name: string;
}

/** A query string has it as a word. */
const flagSchema = z.union([z.boolean(), z.stringbool()]).optional();

/** @public */
export const clusterFilterSchema = z.object({
  /** Part of the name, in any letter case. */
  q: filterSchema,
  target: filterSchema,
  provider: filterSchema,
  owner: filterSchema,
  environment: environmentSchema.optional(),
  health: healthSchema.optional(),
  phase: phaseSchema.optional(),
  /** A minor, such as 1.33, or one release of it. */
  version: filterSchema,
  managed: flagSchema,
  drifted: flagSchema,
  /** Those whose end date has passed, or comes within this many days. */
  expiresInDays: z.coerce
    .number<number | string>()
    .int()
    .min(1)
    .max(3650)
    .optional(),
});

/** @public */
export type ClusterFilter = z.output<typeof clusterFilterSchema>;

/** @public */
export const clusterOrderSchema = z.object({
  /** Ascending health is worst first. Ties go by name. */
  sort: z.enum(['name', 'health', 'version', 'owner', 'target']).optional(),
  order: z.enum(['asc', 'desc']).optional(),
});

/** @public */
export type ClusterOrder = z.infer<typeof clusterOrderSchema>;

/** @public */
export const clusterQuerySchema = z.object({
  ...pageQueryShape,
  ...clusterFilterSchema.shape,
  ...clusterOrderSchema.shape,
});

/** @public */
export type ClusterQuery = z.input<typeof clusterQuerySchema>;
