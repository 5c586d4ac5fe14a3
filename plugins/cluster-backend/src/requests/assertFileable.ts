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

export function assertFileable(plan: Pick<Plan, 'findings'>): void {
  const [status] =
    refusalCodes.find(([, codes]) =>
      plan.findings.some(({ code }) => codes.includes(code)),
    ) ?? [];
  if (status || hasErrors(plan.findings)) {
    // A read-only target is only a warning to whoever wants a plan.
    const findings = plan.findings.map(finding =>
      finding.code === 'target-read-only'
        ? { ...finding, severity: 'error' as const }
        : finding,
    );
    throw new FindingsError(findings, status);
  }
}
