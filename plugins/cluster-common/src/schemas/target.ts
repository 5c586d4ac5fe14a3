import { z } from 'zod';
import { environmentSchema } from './intent';

/** @public */
export const targetSchema = z.object({
  name: z.string(),
  title: z.string(),
  provider: z.string(),
  /** A stand-in, which makes no real clusters. */
  sandbox: z.boolean(),
  readOnly: z.boolean(),
  /** What all of its clusters count as, if it forces that. */
  environment: environmentSchema.optional(),
  /** Whether the status of its clusters is current. */
  observed: z.boolean(),
  lastSeenAt: z.string().optional(),
  /** Why it cannot be observed. */
  error: z.string().optional(),
});

/** @public */
export type Target = z.infer<typeof targetSchema>;

/** @public */
export const targetCheckupSchema = z.object({
  /** Whether it answered, and took the credentials. */
  reachable: z.boolean(),
  /** Such as "project shop at https://garden.example". */
  description: z.string().optional(),
  error: z.string().optional(),
  missingRights: z.array(z.string()),
  /** Absent if they state no end. */
  credentials: z
    .object({
      expiresAt: z.string(),
      state: z.enum(['valid', 'expiring', 'expired']),
    })
    .optional(),
  /** What to do. Empty if all is well. */
  advice: z.array(z.string()),
  checkedAt: z.string(),
});

/** @public */
export type TargetCheckup = z.infer<typeof targetCheckupSchema>;

/** @public */
export const clusterEndpointSchema = z.object({
  name: z.string(),
  apiServer: z.string(),
  /** The CA bundle that vouches for it, in PEM. */
  authority: z.string(),
});

/** @public */
export type ClusterEndpoint = z.infer<typeof clusterEndpointSchema>;
