import { z } from 'zod';
import { fileSchema } from './plan';
import { verdictSchema } from './verdict';

/**
 * The `action` of an `update` that makes a cluster's drift the approved state.
 * To put it back instead, file an update with `patchUndoing(cluster.drift)`.
 *
 * @public
 */
export const keepDriftAction = 'keep-drift';

/** @public */
export const outlookSchema = z.object({
  /** Absent if the target no longer lists the cluster's version. */
  support: z
    .object({ classification: z.string(), endsAt: z.string().optional() })
    .optional(),
  /** Such as the next maintenance, soonest first. */
  upcoming: z.array(z.object({ label: z.string(), at: z.string() })),
  /** The cluster in the provider's own console. */
  consoleUrl: z.url({ protocol: /^https?$/ }).optional(),
  /** What an `operate` can name, and whether it makes sense now. */
  actions: z.array(
    verdictSchema.extend({
      id: z.string(),
      title: z.string(),
      description: z.string(),
    }),
  ),
});

/**
 * What lies ahead for a cluster, and what can be done with it now.
 *
 * @public
 */
export type Outlook = z.infer<typeof outlookSchema>;

/** @public */
export const accessRequestSchema = z.strictObject({
  role: z.enum(['admin', 'viewer']),
  /** The provider may cut it short. */
  expirationSeconds: z
    .int()
    .min(600)
    .max(8 * 3600)
    .default(3600),
});

/** @public */
export type AccessRequest = z.input<typeof accessRequestSchema>;

/** @public */
export const accessSchema = z.object({
  kubeconfig: z.string(),
  expiresAt: z.string(),
});

/** @public */
export type Access = z.infer<typeof accessSchema>;

/** @public */
export const attachmentSchema = z.strictObject({
  kubeconfig: z.string().min(1).max(100_000),
});

/** @public */
export const exportSchema = z.object({
  formats: z.array(
    z.object({ id: z.string(), title: z.string(), files: z.array(fileSchema) }),
  ),
});

/**
 * A cluster as the files of other tools.
 *
 * @public
 */
export type ClusterExport = z.infer<typeof exportSchema>;
