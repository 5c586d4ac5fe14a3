import type { Cost } from '@slipway/plugin-cluster-common';
import { round, sumBy, uniq } from 'lodash';
import type { TargetSettings } from '../config/readSettings';
import type { Footprint } from '../providers/provider';
import type { Prices } from './costConfig';

type PricedTarget = Pick<TargetSettings, 'name' | 'prices'>;
type Range = { min: number; max: number };

/** A twelfth of a year. */
const hoursInMonth = 730;

const free: Range = { min: 0, max: 0 };

/** The range for a month, or why it is unknown. */
export function monthlyCost(
  footprint: Footprint | undefined,
  { name, prices }: PricedTarget,
): Range | string {
  if (!prices) {
    return `The target ${name} has no price list.`;
  }
  if (!footprint) {
    return free;
  }
  const unpriced = uniq(footprint.machines.map(({ type }) => type)).filter(
    type => !Object.hasOwn(prices.machines, type),
  );
  if (unpriced.includes('')) {
    return 'A pool names no machine type.';
  }
  if (unpriced.length > 0) {
    return `The target ${name} has no price for ${unpriced.join(', ')}.`;
  }
  return {
    min: priceAt('min', footprint, prices),
    max: priceAt('max', footprint, prices),
  };
}

function priceAt(
  bound: keyof Range,
  { machines, awake }: Footprint,
  prices: Prices,
): number {
  const nodes = sumBy(
    machines,
    pool => pool[bound] * prices.machines[pool.type],
  );
  return round((prices.controlPlane + nodes * awake) * hoursInMonth, 2);
}

/** A footprint is absent where there is no cluster: before a create, and after a delete. */
export function costOf(
  { today, after }: { today?: Footprint; after?: Footprint },
  target: PricedTarget,
  currency: string,
): Cost {
  const monthly = monthlyCost(after, target);
  if (typeof monthly === 'string') {
    return { known: false, reason: monthly };
  }
  const before = monthlyCost(today, target);
  return {
    known: true,
    currency,
    monthly,
    change:
      typeof before === 'string'
        ? undefined
        : {
            min: round(monthly.min - before.min, 2),
            max: round(monthly.max - before.max, 2),
          },
    awake: after?.awake,
  };
}
