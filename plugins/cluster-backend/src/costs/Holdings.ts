import type { BudgetLine } from '@slipway/plugin-cluster-common';
import { groupBy, isNumber, max, memoize, round, sumBy } from 'lodash';
import { formatClusterRef } from '../inventory/clusterRow';
import { type Budget, covers } from './costConfig';
import type { Holding, Measure, Move } from './usage';

type Tally = Pick<BudgetLine, 'used' | 'uncounted'>;

/** A cluster and its request count once, at the larger of the two. */
function tallyOne(versions: Holding[], measure: Measure): Tally {
  const figures = versions.map(({ usage }) => usage[measure]);
  return {
    used: max(figures.filter(isNumber)) ?? 0,
    uncounted: figures.every(isNumber) ? 0 : 1,
  };
}

function total(tallies: Tally[]): Tally {
  return {
    used: round(sumBy(tallies, 'used'), 2),
    uncounted: sumBy(tallies, 'uncounted'),
  };
}

/** An owner's clusters and requests. They are added up once, however many plans are held against them. */
export class Holdings {
  private readonly byCluster: Record<string, Holding[]>;
  private readonly byTarget = memoize((measure: Measure) =>
    Object.entries(groupBy(this.byCluster, '0.target')).map(
      ([target, clusters]) => ({
        target,
        ...total(clusters.map(versions => tallyOne(versions, measure))),
      }),
    ),
  );

  constructor(holdings: Holding[]) {
    this.byCluster = groupBy(holdings, formatClusterRef);
  }

  /** The cluster that `move` is about counts as it is before the move, without its request. */
  tally(scope: Pick<Budget, 'targets'>, measure: Measure, move?: Move): Tally {
    const tallies: Tally[] = this.byTarget(measure).filter(({ target }) =>
      covers(scope, target),
    );
    if (move && covers(scope, move.target)) {
      const held = tallyOne(
        this.byCluster[formatClusterRef(move)] ?? [],
        measure,
      );
      tallies.push(
        { used: -held.used, uncounted: -held.uncounted },
        tallyOne(move.from ? [{ ...move, usage: move.from }] : [], measure),
      );
    }
    return total(tallies);
  }
}
