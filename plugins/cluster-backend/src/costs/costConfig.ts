import { budgetLineSchema } from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { amountSchema } from '../config/values';
import { groupRefSchema } from '../identity/groupRef';
import { suggest } from '../providers/shared/suggest';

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

export const measures = budgetLineSchema.shape.measure.options;

export const budgetSchema = z
  .strictObject({
    /** Without one, it is for each group that no budget names. */
    owner: groupRefSchema.optional(),
    targets: z.array(z.string().trim().toLowerCase()).min(1).optional(),
    clusters: amountSchema.pipe(z.int('Expected a whole number')).optional(),
    cpus: amountSchema.optional(),
    cost: amountSchema.optional(),
  })
  .refine(
    budget => measures.some(measure => budget[measure] !== undefined),
    'Expected a limit: clusters, cpus or cost',
  );

export type Budget = z.output<typeof budgetSchema>;

/** A misspelt target would leave the real one without a limit. */
export function assertTargetsKnown(budgets: Budget[], names: string[]): void {
  for (const [index, { targets }] of budgets.entries()) {
    const unknown = targets?.find(name => !names.includes(name));
    if (unknown !== undefined) {
      throw new Error(
        `Invalid config at cluster.budgets[${index}].targets: There is no target "${unknown}". ${suggest(unknown, names)}`,
      );
    }
  }
}

/** An owner's budgets; with a target, those that cover it. */
export function budgetsFor(
  budgets: Budget[],
  owner: string,
  target?: string,
): Budget[] {
  const named = budgets.some(budget => budget.owner === owner);
  return budgets.filter(
    budget =>
      budget.owner === (named ? owner : undefined) &&
      (target === undefined || covers(budget, target)),
  );
}

export function covers(
  { targets }: Pick<Budget, 'targets'>,
  target: string,
): boolean {
  return targets?.includes(target) ?? true;
}
