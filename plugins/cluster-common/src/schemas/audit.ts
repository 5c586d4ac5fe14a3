import { z } from 'zod';
import { environmentSchema } from './intent';
import { jsonObjectSchema } from './json';
import { filterSchema, pageQueryShape } from './page';
import { requestStateSchema } from './request';

/** @public */
export const auditEntrySchema = z.object({
  sequence: z.number(),
  /** The hash of the entry before. */
  previous: z.string(),
  at: z.string(),
  /** A user ref, `slipway`, `outside`, or `task:<id>`. */
  actor: z.string(),
  /** Such as `request.approved`, `step.failed` or `refusal`. */
  event: z.string(),
  message: z.string(),
  requestId: z.string().optional(),
  /** On a campaign's own entries, and on those of the requests that it filed. */
  campaignId: z.string().optional(),
  /** `<target>/<name>` */
  cluster: z.string().optional(),
  /** The cluster's, at the time. */
  owner: z.string().optional(),
  provider: z.string().optional(),
  environment: environmentSchema.optional(),
  details: jsonObjectSchema.optional(),
});

/** @public */
export type AuditEntry = z.infer<typeof auditEntrySchema>;

const periodShape = {
  /** Inclusive. */
  from: z.iso.datetime({ offset: true }).optional(),
  /** Exclusive. */
  until: z.iso.datetime({ offset: true }).optional(),
  environment: environmentSchema.optional(),
  target: filterSchema,
};

/** @public */
export const auditFilterSchema = z.object({
  ...periodShape,
  /** A user ref or a bare user name, `slipway` or `outside`. */
  actor: filterSchema,
  /** An event, or its part before the dot, such as `request`. */
  event: filterSchema,
  /** The cluster's name. */
  name: filterSchema,
  requestId: filterSchema,
});

/** @public */
export type AuditFilter = z.input<typeof auditFilterSchema>;

/** @public */
export const auditQuerySchema = auditFilterSchema.extend(pageQueryShape);

/** @public */
export type AuditQuery = z.input<typeof auditQuerySchema>;

/**
 * What allowed a change. A deletion at an approved end date is `approved`.
 *
 * @public
 */
export const changeKindSchema = z.enum([
  'approved',
  'automatic',
  'emergency',
  'outside',
]);

/** @public */
export type ChangeKind = z.infer<typeof changeKindSchema>;

/** @public */
export const reportRowSchema = z.object({
  /** Of the audit entry that records the approval, or the change outside. */
  sequence: z.number(),
  at: z.string(),
  kind: changeKindSchema,
  cluster: z.string(),
  owner: z.string().optional(),
  environment: environmentSchema.optional(),
  /** What changed, in words. */
  summary: z.string(),
  requestId: z.string().optional(),
  requester: z.string().optional(),
  digest: z.string().optional(),
  /** With their groups at the time. For an emergency, the one who ran it. */
  approvers: z.array(
    z.object({ user: z.string(), groups: z.array(z.string()) }),
  ),
  /** The names of the policy rules that matched. */
  rules: z.array(z.string()),
  /** The request whose approval covers this one. */
  approvedIn: z.string().optional(),
  /** For an emergency: the second person, once there is one. */
  reviewedBy: z.string().optional(),
  /** The request's state now. */
  state: requestStateSchema.optional(),
});

/**
 * One change to one cluster.
 *
 * @public
 */
export type ReportRow = z.infer<typeof reportRowSchema>;

/** @public */
export const reportFilterSchema = z.object({
  ...periodShape,
  kind: changeKindSchema.optional(),
});

/** @public */
export type ReportFilter = z.input<typeof reportFilterSchema>;

/** @public */
export const reportQuerySchema = reportFilterSchema.extend(pageQueryShape);

/** @public */
export type ReportQuery = z.input<typeof reportQuerySchema>;

/** @public */
export const reportSchema = z.object({
  items: z.array(reportRowSchema),
  totalItems: z.number(),
  pageInfo: z.object({ nextCursor: z.string().optional() }),
  /** Over the whole period, whichever `kind` was asked for. */
  totals: z.record(changeKindSchema, z.number()),
});

/** @public */
export type Report = z.infer<typeof reportSchema>;

/** @public */
export const verificationSchema = z.object({
  ok: z.boolean(),
  /** How many entries were found sound. */
  entries: z.number(),
  firstBad: z.object({ sequence: z.number(), cause: z.string() }).optional(),
  /** The newest signed checkpoint that the chain bears out. */
  checkpoint: z.object({ sequence: z.number(), at: z.string() }).optional(),
});

/** @public */
export type Verification = z.infer<typeof verificationSchema>;
