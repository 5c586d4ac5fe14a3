import type { BudgetLine, Cost } from '@slipway/plugin-cluster-common';

type KnownCost = Extract<Cost, { known: true }>;

/** Whole units, but for an amount so small that it could round to nothing. */
export function formatMoney(
  amount: number,
  currency: string,
  signDisplay: 'auto' | 'exceptZero' = 'auto',
): string {
  const digits = Math.abs(amount) < 10 && !Number.isInteger(amount) ? 2 : 0;
  return amount
    .toLocaleString('en', {
      style: 'currency',
      currency,
      signDisplay,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    })
    .replace('-', '−');
}

const span = (ends: string[]): string => [...new Set(ends)].join(' to ');

export function describeMonthly({ monthly, currency }: KnownCost): string {
  return span([monthly.min, monthly.max].map(n => formatMoney(n, currency)));
}

/** By the month. */
export function describeCostChange(cost: Cost): string {
  if (!cost.known || !cost.change) {
    return 'Unknown';
  }
  // The lower end of a range can move further than its upper end.
  const ends = [cost.change.min, cost.change.max].sort((a, b) => a - b);
  return ends.every(end => end === 0)
    ? 'No change'
    : span(ends.map(end => formatMoney(end, cost.currency, 'exceptZero')));
}

export function describeHibernation({ awake }: KnownCost): string | undefined {
  if (awake === undefined || awake === 1) {
    return undefined;
  }
  return awake === 0
    ? 'It is hibernated, so its nodes are not counted.'
    : `With hibernation, its nodes run ${Math.round(awake * 100)}% of the month.`;
}

export const measureNames: Record<BudgetLine['measure'], string> = {
  clusters: 'Clusters',
  cpus: 'vCPUs',
  cost: 'Monthly cost',
};

export function formatAmount({ currency }: BudgetLine, amount: number): string {
  return currency ? formatMoney(amount, currency) : amount.toLocaleString('en');
}

/** Below 0 if the budget is exceeded. */
export function leftOf({ limit, used, added = 0 }: BudgetLine): number {
  // Sums of prices carry a float's dust, which must not read as an excess.
  return Math.round((limit - used - added) * 100) / 100;
}

export function describeLeft(line: BudgetLine): string {
  const left = leftOf(line);
  const amount = formatAmount(line, Math.abs(left));
  const limit = formatAmount(line, line.limit);
  return left < 0
    ? `${amount} over the limit of ${limit}`
    : `${amount} of ${limit} left`;
}

export function describeShare(line: BudgetLine): string {
  if (line.added === undefined) {
    return 'what this request adds is unknown';
  }
  if (line.added === 0) {
    return 'this request adds nothing';
  }
  const verb = line.added < 0 ? 'frees' : 'adds';
  return `this request ${verb} ${formatAmount(line, Math.abs(line.added))}`;
}
