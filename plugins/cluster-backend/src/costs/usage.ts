import type { BudgetLine, ClusterRef } from '@slipway/plugin-cluster-common';
import { groupBy, sumBy } from 'lodash';
import type { Footprint } from '../providers/provider';

export type Measure = BudgetLine['measure'];

/** What one cluster takes of a budget at its largest. Text says why a figure is unknown. */
type Figures = Record<Measure, number | string>;

export interface Usage extends Figures {
  /** Absent from a holding, and if its target has left the config. */
  footprint?: Footprint;
}

/** A cluster, or what a request may make of it. */
export interface Holding extends ClusterRef {
  usage: Usage;
}

/** What a request does to its owner's usage. A side is absent where the owner has no such cluster. */
export interface Move extends ClusterRef {
  from?: Usage;
  to?: Usage;
}

/** Whether `to` has no more machines of any type than `from`. */
export function fitsIn(to: Footprint, from: Footprint): boolean {
  const room = groupBy(from.machines, 'type');
  return Object.entries(groupBy(to.machines, 'type')).every(
    ([type, pools]) =>
      sumBy(pools, 'max') <=
      (Object.hasOwn(room, type) ? sumBy(room[type], 'max') : 0),
  );
}

/** Can tell even without figures, so that a cluster with no price may still shrink. */
export function mayAdd({ from, to }: Move, measure: Measure): boolean {
  if (!to) {
    return false;
  }
  const [before, after] = [from?.[measure] ?? 0, to[measure]];
  if (typeof before === 'number' && typeof after === 'number') {
    return after > before;
  }
  if (!from?.footprint || !to.footprint) {
    return true;
  }
  const fits = fitsIn(to.footprint, from.footprint);
  return measure === 'cost'
    ? to.footprint.awake > 0 &&
        (!fits || to.footprint.awake > from.footprint.awake)
    : !fits;
}
