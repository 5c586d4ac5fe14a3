import { z } from 'zod';

/** @public */
export const callerSchema = z.object({
  user: z.string(),
  /** As the catalog has them now. */
  groups: z.array(z.string()),
  approver: z.boolean(),
});

/** @public */
export type Caller = z.infer<typeof callerSchema>;
