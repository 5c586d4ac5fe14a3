import type { Finding, Plan, Review } from '@slipway/plugin-cluster-common';

const all = new Intl.ListFormat('en', { type: 'conjunction' });
const any = new Intl.ListFormat('en', { type: 'disjunction' });

function describeReview({ votes, groups }: Review): string {
  return `${votes} ${votes === 1 ? 'vote' : 'votes'} from ${any.format(groups)}`;
}

export function describeApproval(plan: Plan, automatic: boolean): string {
  if (!automatic) {
    return `It needs ${all.format(plan.reviews.map(describeReview))}.`;
  }
  const rules = plan.policy.rules
    .filter(({ effect }) => effect === 'approve')
    .map(({ name }) => name);
  return `It was approved automatically, by the ${rules.length === 1 ? 'rule' : 'rules'} ${all.format(rules)}.`;
}

export function describeFindings(
  { findings }: Plan,
  wanted: Finding['severity'],
): string[] {
  return findings
    .filter(({ severity }) => severity === wanted)
    .map(({ path, message }) => (path ? `${path}: ${message}` : message));
}
