import { hasErrors, type Plan } from '@slipway/plugin-cluster-common';
import { FindingsError, type RefusalStatus } from '../http/FindingsError';

const refusalCodes: [RefusalStatus, string[]][] = [
  [404, ['cluster-unknown']],
  [
    403,
    ['owner-not-allowed', 'not-permitted', 'policy-denied', 'target-read-only'],
  ],
  [
    409,
    [
      'cluster-exists',
      'cluster-managed',
      'cluster-unmanaged',
      'request-open',
      'budget-exceeded',
    ],
  ],
];

function refusalOf({ findings }: Pick<Plan, 'findings'>): Error | undefined {
  const [status] =
    refusalCodes.find(([, codes]) =>
      findings.some(({ code }) => codes.includes(code)),
    ) ?? [];
  if (!status && !hasErrors(findings)) {
    return undefined;
  }
  // A read-only target is only a warning to whoever wants a plan.
  return new FindingsError(
    findings.map(finding =>
      finding.code === 'target-read-only'
        ? { ...finding, severity: 'error' as const }
        : finding,
    ),
    status,
  );
}

export function assertFileable(plan: Plan): void {
  const refusal = refusalOf(plan);
  if (refusal) {
    throw refusal;
  }
}

/** Why no request could be filed with this plan, if so. */
export function describeObstacles(
  plan: Pick<Plan, 'findings'>,
): string | undefined {
  return refusalOf(plan)?.message;
}
