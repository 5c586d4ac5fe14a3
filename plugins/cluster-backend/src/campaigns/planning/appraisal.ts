import {
  type Campaign,
  type Cost,
  disruptionSchema,
  environmentSchema,
  type Plan,
} from '@slipway/plugin-cluster-common';
import { round, uniqBy } from 'lodash';
import { highest } from '../../planning/highest';
import { withoutImplied } from '../../policy/Policy';

/** What the members' plans come to together. There is no cost until one is planned. */
export type Appraisal = Pick<
  Campaign,
  'disruption' | 'environment' | 'rules' | 'reviews'
> & { cost?: Cost };

export const emptyAppraisal: Appraisal = {
  disruption: 'none',
  environment: 'development',
  rules: [],
  reviews: [],
};

type Range = Extract<Cost, { known: true }>['monthly'];

function addRanges(one: Range, other: Range): Range {
  return {
    min: round(one.min + other.min, 2),
    max: round(one.max + other.max, 2),
  };
}

function addCosts(sum: Cost | undefined, cost: Cost): Cost {
  if (sum && !sum.known) {
    return sum;
  }
  if (!cost.known) {
    const reason = `Not every cluster has a price. ${cost.reason}`;
    return { known: false, reason };
  }
  const zero = { min: 0, max: 0 };
  const change = sum ? sum.change : zero;
  return {
    known: true,
    currency: cost.currency,
    monthly: addRanges(sum?.monthly ?? zero, cost.monthly),
    change: change && cost.change && addRanges(change, cost.change),
  };
}

/** Votes that meet the result's reviews meet those of every plan that went into it. */
export function withPlan(
  sum: Appraisal,
  plan: Pick<Plan, 'disruption' | 'policy' | 'reviews' | 'cost'>,
): Appraisal {
  return {
    disruption: highest(disruptionSchema.options, [
      sum.disruption,
      plan.disruption,
    ]),
    environment: highest(environmentSchema.options, [
      sum.environment,
      plan.policy.environment,
    ]),
    rules: uniqBy(
      [...sum.rules, ...plan.policy.rules],
      ({ name, effect }) => `${effect} ${name}`,
    ),
    reviews: withoutImplied([...sum.reviews, ...plan.reviews]),
    cost: addCosts(sum.cost, plan.cost),
  };
}
