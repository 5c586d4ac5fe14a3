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
