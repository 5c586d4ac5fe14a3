import { z } from 'zod';
import { jsonObjectSchema } from './json';

/** @public */
export const operationSchema = z.enum([
  'create',
  'update',
  'operate',
  'adopt',
  'release',
  'delete',
]);

/** @public */
export type Operation = z.infer<typeof operationSchema>;

/**
 * From the least to the most strictly guarded.
 *
 * @public
 */
export const environmentSchema = z.enum([
  'development',
  'staging',
  'production',
]);

/** @public */
export type Environment = z.infer<typeof environmentSchema>;

/** @public */
export const intentSchema = z.strictObject({
  operation: operationSchema,
  target: z.string().min(1).max(253),
  name: z.string().min(1).max(253),
  /** A group ref. On create and adopt it defaults to the requester's only group. */
  owner: z.string().min(1).max(253).optional(),
  environment: environmentSchema.optional(),
  /** The end date. `null` takes it away. */
  expiresAt: z.iso.datetime({ offset: true }).nullable().optional(),
  spec: jsonObjectSchema.optional(),
  patch: jsonObjectSchema.optional(),
  action: z.string().min(1).max(253).optional(),
});

/**
 * What somebody wants done to one cluster.
 *
 * @public
 */
export type Intent = z.infer<typeof intentSchema>;
