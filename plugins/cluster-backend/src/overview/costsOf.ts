import type { OwnerCost } from '@slipway/plugin-cluster-common';
import { groupBy, maxBy, orderBy } from 'lodash';
import type { Settings } from '../config/readSettings';
import { type Budget, budgetsFor, covers } from '../costs/costConfig';
import type { HoldingReader } from '../costs/HoldingReader';
import { Holdings } from '../costs/Holdings';
import type { Database } from '../database/Database';
import type { Grants } from '../permissions/Grants';
import type { Targets } from '../targets/Targets';
import type { Stamp } from './overviewStore';

export interface CostSources extends Pick<Settings, 'budgets'> {
  targets: Targets;
  database: Database;
  holdings: HoldingReader;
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

function fullestOf(budgets: Budget[], holdings: Holdings): OwnerCost['budget'] {
  const lines = budgets.flatMap(budget => {
    const { cost: limit, targets } = budget;
    return limit === undefined
      ? []
      : [{ limit, targets, used: holdings.tally(budget, 'cost').used }];
  });
  // Nothing of a limit of 0 is not a number.
  return maxBy(lines, ({ used, limit }) => used / limit || 0);
}

export async function costsOf(
  managed: Stamp[],
  grants: Grants<'read'>,
  sources: CostSources,
): Promise<OwnerCost[]> {
  const costs: OwnerCost[] = [];
  for (const [owner, stamps] of Object.entries(groupBy(managed, 'owner'))) {
    const holdings = new Holdings(
      await sources.holdings.ofClusters(sources.database.db, stamps),
    );
    const { used: monthly, uncounted } = holdings.tally({}, 'cost');
    costs.push({
      owner,
      clusters: stamps.length,
      monthly,
      uncounted,
      budget: fullestOf(readableBudgets(owner, grants, sources), holdings),
    });
  }
  return orderBy(costs, ['monthly', 'owner'], ['desc', 'asc']);
}
