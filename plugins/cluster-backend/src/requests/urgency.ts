import {
  disruptionSchema,
  environmentSchema,
  type Plan,
} from '@slipway/plugin-cluster-common';
import { clamp } from 'lodash';

const largest = 2 ** 31 - 1;

/** The columns that order the inbox, highest first. */
export function urgencyOf({ policy, disruption, cost }: Plan): {
  risk: number;
  cost_rise: number;
} {
  const exposure = environmentSchema.options.indexOf(policy.environment) + 1;
  const harm = disruptionSchema.options.indexOf(disruption) + 1;
  // An unknown cost may be any.
  const rise = (cost.known ? cost.change?.max : undefined) ?? largest;
  return {
    // Where the products are equal, the stricter environment comes first.
    risk: exposure * harm * 10 + exposure,
    cost_rise: clamp(Math.round(rise), 0, largest),
  };
}
