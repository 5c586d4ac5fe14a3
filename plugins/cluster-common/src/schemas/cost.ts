import { z } from 'zod';
import { filterSchema } from './page';
import { rangeSchema } from './range';

/** @public */
export const costSchema = z.discriminatedUnion('known', [
  z.object({
    known: z.literal(true),
    /** ISO 4217. */
    currency: z.string(),
    /** Afterwards, from the fewest nodes to the most. */
    monthly: rangeSchema,
    /** How far each end of the range moves from today's. Absent if today's is unknown. */
    change: rangeSchema.optional(),
    /** The share of the month in which the nodes run, from 0 to 1. Absent for a deletion. */
    awake: z.number().optional(),
  }),
  z.object({ known: z.literal(false), reason: z.string() }),
]);

/** @public */
export type Cost = z.infer<typeof costSchema>;

/** @public */
export const budgetLineSchema = z.object({
  owner: z.string(),
  /** The targets that it covers, if not all. */
  targets: z.array(z.string()).optional(),
  measure: z.enum(['clusters', 'cpus', 'cost']),
  /** For `cost`, which is monthly. */
  currency: z.string().optional(),
  limit: z.number(),
  /** By the owner's clusters and open requests, at their largest, without the request at hand. */
  used: z.number(),
  /** How many of those have no known figure, and so are not in `used`. */
  uncounted: z.number(),
  /** What the request at hand adds, or frees if below 0. Absent if unknown, or if there is no request. */
  added: z.number().optional(),
});

/**
 * One limit of an owner's budget, and how much of it is taken.
 *
 * @public
 */
export type BudgetLine = z.infer<typeof budgetLineSchema>;

/** @public */
export const budgetQuerySchema = z.object({
  owner: z.string().min(1).max(253),
  target: filterSchema,
});

/** @public */
export type BudgetQuery = z.input<typeof budgetQuerySchema>;
