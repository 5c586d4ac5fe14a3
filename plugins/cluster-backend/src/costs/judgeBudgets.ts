import type { BudgetLine, Finding } from '@slipway/plugin-cluster-common';
import { compact, isNumber, round } from 'lodash';
import { error, warning } from '../providers/shared/findings';
import { type Budget, measures } from './costConfig';
import type { Holdings } from './Holdings';
import { mayAdd, type Measure, type Move } from './usage';

export interface Standing {
  budgets: BudgetLine[];
  findings: Finding[];
}

/** Holds an owner's clusters and requests against their budgets. */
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
  holdings: Holdings;
  move?: Move;
}): Standing {
  const lines = budgets.flatMap(budget =>
    measures.flatMap((measure): BudgetLine[] => {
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
              ...holdings.tally(budget, measure, move),
              added: move && addedBy(move, measure),
            },
          ];
    }),
  );
  return {
    budgets: lines,
    findings: compact(lines.map(line => move && findingOn(line, move))),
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
