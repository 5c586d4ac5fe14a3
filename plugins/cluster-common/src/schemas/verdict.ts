import { z } from 'zod';

/**
 * Whether the caller may do something, and if not, why.
 *
 * @public
 */
export const verdictSchema = z.object({
  allowed: z.boolean(),
  reason: z.string().optional(),
});

/** @public */
export type Verdict = z.infer<typeof verdictSchema>;
