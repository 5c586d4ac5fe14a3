import type { Plan } from '@slipway/plugin-cluster-common';
import type { Grants } from '../permissions/Grants';

/** Any group can be offered a cluster, which must not show its budget to whoever may not read that. */
export function mayReadBudgets(
  { intent, provider, owner }: Plan,
  grants: Grants<'read'>,
): boolean {
  return !grants.objection('read', {
    target: intent.target,
    provider,
    owners: owner ? [owner] : [],
  });
}

export function withReadableBudgets(plan: Plan, grants: Grants<'read'>): Plan {
  if (mayReadBudgets(plan, grants)) {
    return plan;
  }
  return {
    ...plan,
    budgets: [],
    findings: plan.findings
      .filter(({ code }) => code !== 'budget-incomplete')
      .map(finding =>
        finding.code === 'budget-exceeded'
          ? {
              ...finding,
              message: `The budget of ${plan.owner} has no room for this cluster.`,
            }
          : finding,
      ),
  };
}
