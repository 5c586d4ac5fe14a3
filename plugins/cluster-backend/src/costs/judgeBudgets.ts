import type { BudgetLine, Finding } from '@slipway/plugin-cluster-common';
import { compact, groupBy, isNumber, max, round, sum } from 'lodash';
import { formatClusterRef } from '../inventory/clusterRow';
import { error, warning } from '../providers/shared/findings';
import { type Budget, covers, measures } from './costConfig';
import { type Holding, mayAdd, type Measure, type Move } from './usage';

export interface Standing {
  budgets: BudgetLine[];
  findings: Finding[];
}

/** Holds an owner's clusters and requests against their budgets. `holdings` leaves out the cluster that `move` is about. */
export function judgeBudgets({
  owner,
  currency,
  budgets,
  holdings,
  move,
}: {
  owner: string;
  currency: string;
  budgets: Budget[];
  holdings: Holding[];
  move?: Move;
}): Standing {
  const all = move?.from
    ? [...holdings, { ...move, usage: move.from }]
    : holdings;
  const lines = budgets.flatMap(budget => {
    const covered = all.filter(({ target }) => covers(budget, target));
    return measures.flatMap((measure): BudgetLine[] => {
      const limit = budget[measure];
      return limit === undefined
        ? []
        : [
            {
              owner,
              targets: budget.targets,
              measure,
              currency: measure === 'cost' ? currency : undefined,
              limit,
              ...tally(covered, measure),
              added: move && addedBy(move, measure),
            },
          ];
    });
  });
  return {
    budgets: lines,
    findings: compact(lines.map(line => move && findingOn(line, move))),
  };
}

/** A cluster and its request count once, at the larger of the two. */
export function tally(
  holdings: Holding[],
  measure: Measure,
): Pick<BudgetLine, 'used' | 'uncounted'> {
  const clusters = Object.values(groupBy(holdings, formatClusterRef)).map(
    versions => versions.map(({ usage }) => usage[measure]),
  );
  return {
    used: round(sum(clusters.map(each => max(each.filter(isNumber)) ?? 0)), 2),
    uncounted: clusters.filter(each => !each.every(isNumber)).length,
  };
}

/** An unknown figure is not in `used`, so all of a known one that takes its place is added. */
function addedBy({ from, to }: Move, measure: Measure): number | undefined {
  const [before, after] = [from?.[measure], to?.[measure] ?? 0];
  const isUnknownFreed = !to && typeof before === 'string';
  return isNumber(after) && !isUnknownFreed
    ? round(after - (isNumber(before) ? before : 0), 2)
    : undefined;
}

function findingOn(line: BudgetLine, move: Move): Finding | undefined {
  const { owner, targets, measure, limit, used, uncounted, added } = line;
  if (!mayAdd(move, measure)) {
    return undefined;
  }
  const where = targets ? ` on ${targets.join(', ')}` : '';
  const budget = `${owner} has a budget of ${inWords(limit, line)}${where}`;
  if (added === undefined) {
    return error(
      'budget-exceeded',
      '',
      `${budget}, and this request cannot be held against it. ${move.to?.[measure]} Ask the platform team to put that right.`,
    );
  }
  if (round(used + added, 2) > limit) {
    return error(
      'budget-exceeded',
      '',
      `${budget}. Its clusters and open requests take ${inWords(used, line)}, and this adds ${inWords(added, line)}. Ask for less, free some first, or ask the platform team for more.`,
    );
  }
  const others = uncounted - (typeof move.from?.[measure] === 'string' ? 1 : 0);
  return others > 0
    ? warning(
        'budget-incomplete',
        '',
        `${budget}, and may be past it: there is no figure for ${others} of its clusters.`,
      )
    : undefined;
}

function inWords(amount: number, { measure, currency }: BudgetLine): string {
  const plural = amount === 1 ? '' : 's';
  const unit = {
    clusters: `cluster${plural}`,
    cpus: `vCPU${plural}`,
    cost: `${currency} a month`,
  }[measure];
  return `${amount.toLocaleString('en')} ${unit}`;
}
