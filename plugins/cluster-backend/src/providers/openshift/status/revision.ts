import { z } from 'zod';

export const revisionSchema = z.object({
  /** Of the last run that took a step. */
  requestId: z.string().optional(),
  needsCleanStart: z.boolean(),
});

export type Revision = z.infer<typeof revisionSchema>;
