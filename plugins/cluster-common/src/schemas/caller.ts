import { z } from 'zod';
import { verdictSchema } from './verdict';

/** @public */
export const callerSchema = z.object({
  user: z.string(),
  /** As the catalog has them now. */
  groups: z.array(z.string()),
  approver: z.boolean(),
});

/** @public */
export type Caller = z.infer<typeof callerSchema>;

/** @public */
export const profileSchema = callerSchema.extend({
  can: z.object({
    /** For at least some clusters. */
    request: verdictSchema,
    /** For at least some clusters. */
    audit: verdictSchema,
    /** The whole log with its checkpoints, which no condition may narrow. */
    exportAudit: verdictSchema,
  }),
});

/**
 * The caller, and what they may do apart from any one cluster.
 *
 * @public
 */
export type Profile = z.infer<typeof profileSchema>;
