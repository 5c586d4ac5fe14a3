import type { OwnerCost } from '@slipway/plugin-cluster-common';
import { groupBy, maxBy, orderBy } from 'lodash';
import type { Settings } from '../config/readSettings';
import { type Budget, budgetsFor, covers } from '../costs/costConfig';
import { tally } from '../costs/judgeBudgets';
import type { Holding } from '../costs/usage';
import type { Grants } from '../permissions/Grants';
import type { Targets } from '../targets/Targets';
import type { Stamp } from './overviewStore';
import type { UsageCache } from './UsageCache';

export interface CostSources extends Pick<Settings, 'budgets'> {
  targets: Targets;
  usage: UsageCache;
}

/** Against a part of what it covers, a budget would look emptier than it is. */
function readableBudgets(
  owner: string,
  grants: Grants<'read'>,
  { budgets, targets }: CostSources,
): Budget[] {
  return budgetsFor(budgets, owner).filter(budget =>
    targets.all.every(
      ({ name, provider }) =>
        !covers(budget, name) ||
        !grants.objection('read', {
          target: name,
          provider: provider.declaration.id,
          owners: [owner],
        }),
    ),
  );
}

function fullestOf(
  budgets: Budget[],
  holdings: Holding[],
): OwnerCost['budget'] {
  const lines = budgets.flatMap(budget => {
    const { cost: limit, targets } = budget;
    const covered = holdings.filter(({ target }) => covers(budget, target));
    return limit === undefined
      ? []
      : [{ limit, targets, used: tally(covered, 'cost').used }];
  });
  // Nothing of a limit of 0 is not a number.
  return maxBy(lines, ({ used, limit }) => used / limit || 0);
}

export async function costsOf(
  managed: Stamp[],
  grants: Grants<'read'>,
  sources: CostSources,
): Promise<OwnerCost[]> {
  await sources.usage.refresh(managed);
  const costs = Object.entries(groupBy(managed, 'owner')).map(
    ([owner, stamps]): OwnerCost => {
      const holdings = sources.usage.holdingsOf(stamps);
      const { used: monthly, uncounted } = tally(holdings, 'cost');
      return {
        owner,
        clusters: stamps.length,
        monthly,
        uncounted,
        budget: fullestOf(readableBudgets(owner, grants, sources), holdings),
      };
    },
  );
  return orderBy(costs, ['monthly', 'owner'], ['desc', 'asc']);
}
