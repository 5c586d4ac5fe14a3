import { z } from 'zod';
import { clusterFilterSchema } from './cluster';
import { costSchema } from './cost';
import { findingSchema } from './finding';
import { environmentSchema } from './intent';
import { jsonObjectSchema } from './json';
import { filterSchema, pageQueryShape } from './page';
import { changeSchema, disruptionSchema } from './plan';
import { matchedRuleSchema, reviewSchema } from './policy';
import { voteSchema } from './request';
import { verdictSchema } from './verdict';

/** @public */
export const campaignLimits = {
  members: 20_000,
  csvBytes: 8 * 1024 * 1024,
  waveSize: 1000,
  /** As JSON. Each member holds a copy. */
  patchBytes: 8 * 1024,
  /** For one person at a time. */
  beingPlanned: 3,
} as const;

const wordSchema = z.string().trim().min(1).max(253);
const clockTimeSchema = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give a time as 22:00');

/** @public */
export const specChangeSchema = z.discriminatedUnion('kind', [
  /** A minor, such as 1.33, stands for its newest patch that the target offers. */
  z.strictObject({ kind: z.literal('upgrade'), version: wordSchema }),
  /** For the pools that run the image of that name. */
  z.strictObject({
    kind: z.literal('image'),
    name: wordSchema,
    version: wordSchema,
  }),
  /** The daily window, in UTC. */
  z.strictObject({
    kind: z.literal('maintenance'),
    begin: clockTimeSchema,
    end: clockTimeSchema,
  }),
  /** Replaces the schedules. `start` and `end` are cron lines, and `location` is a time zone. */
  z.strictObject({
    kind: z.literal('hibernation'),
    schedules: z
      .array(
        z.strictObject({
          start: wordSchema.optional(),
          end: wordSchema.optional(),
          location: wordSchema.optional(),
        }),
      )
      .max(20),
  }),
]);

/**
 * A change in words that hold for any cluster. Each provider turns it into a patch.
 *
 * @public
 */
export type SpecChange = z.infer<typeof specChangeSchema>;

/** @public */
export const ownerSourceSchema = z.discriminatedUnion('from', [
  z.strictObject({
    from: z.literal('label'),
    /** The key of the label or annotation that holds the group's name. */
    label: z.string().trim().min(1).max(317),
    /** Put before the value, where `a` stands for the group `team-a`. */
    prefix: wordSchema.optional(),
    /** The owner of clusters without the label. They are left out otherwise. */
    fallback: wordSchema.optional(),
  }),
  /** The file's rows are the members. Those that the filter does not match are left out. */
  z.strictObject({ from: z.literal('csv'), text: z.string().min(1) }),
]);

/** @public */
export type OwnerSource = z.infer<typeof ownerSourceSchema>;

const updateOptions = [
  ...specChangeSchema.options,
  z.strictObject({ kind: z.literal('patch'), patch: jsonObjectSchema }),
] as const;

const adoptionSchema = z.strictObject({
  kind: z.literal('adopt'),
  owners: ownerSourceSchema,
  /** Where neither the file nor the cluster's spec gives one. */
  environment: environmentSchema.optional(),
});

/** @public */
export const campaignChangeSchema = z.discriminatedUnion('kind', [
  ...updateOptions,
  adoptionSchema,
]);

/** @public */
export type CampaignChange = z.infer<typeof campaignChangeSchema>;

/** @public */
export const rolloutSchema = z.strictObject({
  /** The first wave. Any failure in it stops the campaign. */
  canarySize: z.int().min(1).max(campaignLimits.waveSize).default(1),
  waveSize: z.int().min(1).max(campaignLimits.waveSize).default(25),
  /** The campaign stops when this many members have failed. */
  failureLimit: z.int().min(1).max(campaignLimits.members).default(3),
  /** How long a member has to stay healthy after its request. */
  soakSeconds: z
    .int()
    .min(0)
    .max(7 * 24 * 3600)
    .default(0),
});

/** @public */
export type Rollout = z.infer<typeof rolloutSchema>;

/** @public */
export const newCampaignSchema = z.strictObject({
  title: z.string().trim().min(1).max(200),
  reason: z.string().max(2000).optional(),
  filter: clusterFilterSchema.strict().default({}),
  change: campaignChangeSchema,
  rollout: rolloutSchema.prefault({}),
});

/** @public */
export type NewCampaign = z.input<typeof newCampaignSchema>;

/** @public */
export const campaignStateSchema = z.enum([
  // Until it is submitted, only its requester sees it.
  'planning',
  'draft',
  'pending',
  'running',
  'paused',
  // By its canary or its failure limit. It can be resumed.
  'stopped',
  'finished',
  'rejected',
  'cancelled',
  'expired',
]);

/** @public */
export type CampaignState = z.infer<typeof campaignStateSchema>;

/** @public */
export const memberStateSchema = z.enum([
  'unplanned',
  // Neither of these two is part of what is approved.
  'unchanged',
  'excluded',
  'waiting',
  'running',
  // Its request has succeeded, and its health is being watched.
  'soaking',
  'succeeded',
  'failed',
  // It was busy, or had changed, when its wave began.
  'skipped',
  'cancelled',
]);

/** @public */
export type MemberState = z.infer<typeof memberStateSchema>;

/** Only the states that have members. */
const countsSchema = z.partialRecord(memberStateSchema, z.number());

/** @public */
export const campaignMemberSchema = z.object({
  /** Unique in the campaign. */
  position: z.number(),
  /** As the file has them, if they name no cluster. */
  target: z.string(),
  name: z.string(),
  /** In the CSV file. */
  line: z.number().optional(),
  /** Afterwards. */
  owner: z.string().optional(),
  environment: environmentSchema.optional(),
  state: memberStateSchema,
  /** Why it is unchanged, excluded, skipped or failed. */
  message: z.string().optional(),
  group: z.string().optional(),
  /** The canary is wave 0. */
  wave: z.number().optional(),
  requestId: z.string().optional(),
});

/** @public */
export type CampaignMember = z.infer<typeof campaignMemberSchema>;

/** @public */
export const planGroupSchema = z.object({
  id: z.string(),
  size: z.number(),
  provider: z.string(),
  changes: z.array(changeSchema),
  disruption: disruptionSchema,
  /** The warnings of its first member. */
  findings: z.array(findingSchema),
});

/**
 * Members whose plans make the same changes.
 *
 * @public
 */
export type PlanGroup = z.infer<typeof planGroupSchema>;

/** @public */
export const campaignSummarySchema = z.object({
  id: z.string(),
  title: z.string(),
  /** The change in words, such as "Upgrade to 1.33". */
  description: z.string(),
  state: campaignStateSchema,
  /** Why it stopped or ended, or what it waits for. */
  message: z.string().optional(),
  requester: z.string(),
  counts: countsSchema,
  createdAt: z.string(),
  updatedAt: z.string(),
});

/** @public */
export type CampaignSummary = z.infer<typeof campaignSummarySchema>;

/** @public */
export const campaignSchema = campaignSummarySchema.extend({
  reason: z.string().optional(),
  filter: clusterFilterSchema,
  /** Without a CSV file's text: its rows are the members. */
  change: z.discriminatedUnion('kind', [
    ...updateOptions,
    adoptionSchema.extend({ owners: ownerSourceSchema.optional() }),
  ]),
  rollout: rolloutSchema,
  /** Set once every member is planned. Covers each member's plan, the waves and the rollout. */
  digest: z.string().optional(),
  /** The worst of any member. */
  disruption: disruptionSchema,
  /** The strictest of any member. */
  environment: environmentSchema,
  /** Summed over the members. */
  cost: costSchema,
  /** Every policy rule that any member matches. */
  rules: z.array(matchedRuleSchema),
  /** Every review that any member needs. With none, submitting approves it. */
  reviews: z.array(reviewSchema),
  unmetReviews: z.array(reviewSchema),
  votes: z.array(voteSchema),
  /** While it is a draft or pending: when it expires. */
  answerBy: z.string().optional(),
  groupCount: z.number(),
  waveCount: z.number(),
  /** The wave under way, or the last one that began. */
  wave: z.number().optional(),
  timeline: z.array(
    z.object({
      sequence: z.number(),
      at: z.string(),
      actor: z.string(),
      event: z.string(),
      message: z.string(),
    }),
  ),
  can: z.object({
    submit: verdictSchema,
    approve: verdictSchema,
    reject: verdictSchema,
    pause: verdictSchema,
    resume: verdictSchema,
    cancel: verdictSchema,
    /** Plan a new campaign from this one's filter, change and file. */
    repeat: verdictSchema,
  }),
});

/** @public */
export type Campaign = z.infer<typeof campaignSchema>;

/** @public */
export const campaignQuerySchema = z.object({
  ...pageQueryShape,
  /** `waiting` is for the caller's vote. */
  view: z.enum(['all', 'waiting', 'mine']).default('all'),
});

/** @public */
export type CampaignQuery = z.input<typeof campaignQuerySchema>;

/** @public */
export const memberQuerySchema = z.object({
  ...pageQueryShape,
  state: memberStateSchema.optional(),
  group: filterSchema,
  /** Part of the name. */
  q: filterSchema,
});

/** @public */
export type MemberQuery = z.input<typeof memberQuerySchema>;
