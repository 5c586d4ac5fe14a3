import { z } from 'zod';
import { amountSchema } from '../config/values';
import { groupRefSchema } from '../identity/groupRef';

export const currencySchema = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^[A-Z]{3}$/, 'Expected a currency code, such as EUR');

/** By the hour. */
export const pricesSchema = z.strictObject({
  controlPlane: amountSchema,
  machines: z.record(z.string(), amountSchema),
});

export type Prices = z.output<typeof pricesSchema>;

export const budgetSchema = z.strictObject({
  owner: groupRefSchema,
  targets: z.array(z.string()).min(1).optional(),
  clusters: amountSchema.optional(),
  cpus: amountSchema.optional(),
  cost: amountSchema.optional(),
});

export type Budget = z.output<typeof budgetSchema>;
