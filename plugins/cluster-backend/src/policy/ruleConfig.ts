import { z } from 'zod';
import { countSchema } from '../config/values';
import { groupRefSchema } from '../identity/groupRef';

const commonShape = {
  // YAML reads a bare `true` as a flag.
  when: z.union(
    [z.string(), z.boolean().transform(String)],
    'Expected a condition in CEL',
  ),
  message: z.string().trim().min(1).optional(),
};

const ruleSchema = z.discriminatedUnion(
  'effect',
  [
    z.strictObject({
      ...commonShape,
      effect: z.enum(['deny', 'warn', 'approve']),
    }),
    z.strictObject({
      ...commonShape,
      effect: z.literal('review'),
      votes: countSchema.default(1),
      groups: z.array(groupRefSchema).min(1).optional(),
    }),
  ],
  'Expected a rule whose effect is deny, warn, approve or review',
);

export type RuleConfig = z.output<typeof ruleSchema>;

/** By name, so that one config file can add to another's rules. */
export const rulesSchema = z.record(
  z.string(),
  ruleSchema,
  'Expected rules by name, such as "production: { when: ..., effect: review }"',
);

export const allowListSchema = z.strictObject({
  secrets: z.array(z.string().trim()).default([]),
  servers: z.array(z.string().trim().toLowerCase()).default([]),
});

export type AllowList = z.output<typeof allowListSchema>;
