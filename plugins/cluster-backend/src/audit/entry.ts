import { jsonObjectSchema } from '@slipway/plugin-cluster-common';
import { z } from 'zod';

/** The actor of whatever the backend does by itself. */
export const systemActor = 'slipway';

/** The actor of what was seen to happen without a request. */
export const outsideActor = 'outside';

export const auditEntrySchema = z.object({
  sequence: z.number(),
  /** The hash of the entry before. */
  previous: z.string(),
  at: z.string(),
  actor: z.string(),
  /** Such as `request.approved`, `step.failed` or `refusal`. */
  event: z.string(),
  message: z.string(),
  requestId: z.string().optional(),
  /** `<target>/<name>` */
  cluster: z.string().optional(),
  details: jsonObjectSchema.optional(),
});

export type AuditEntry = z.infer<typeof auditEntrySchema>;

export type AuditEvent = Omit<AuditEntry, 'sequence' | 'previous' | 'at'>;
