import type { Fact, Finding, Plan } from '@slipway/plugin-cluster-common';
import { describeMonthly } from '../plan/costWords';
import { describeReview } from '../plan/policyWords';

/** No other value in the form is likely to mend these, so they are named first. */
const refusals = new Map([
  ['not-permitted', 'You are not permitted to request this.'],
  ['target-read-only', 'This target is read-only.'],
  ['policy-denied', 'The policy denies this.'],
  ['budget-exceeded', 'This does not fit in the budget.'],
]);

export function refusalIn(findings: readonly Finding[]): string | undefined {
  return [...refusals].find(([refusal]) =>
    findings.some(({ code }) => code === refusal),
  )?.[1];
}

export function runsAtOnce(plan: Plan | undefined): boolean {
  return plan?.policy.outcome === 'automatic';
}

/** What submitting a plan without errors leads to. */
export function consequencesOf(plan: Plan): Fact[] {
  const { cost, reviews } = plan;
  return [
    {
      label: 'Cost',
      value: cost.known ? `${describeMonthly(cost)} a month` : 'unknown',
    },
    {
      label: 'Approval',
      value: runsAtOnce(plan)
        ? 'it runs at once, without a vote'
        : `needs ${reviews.map(describeReview).join(', and ')}`,
    },
  ];
}
