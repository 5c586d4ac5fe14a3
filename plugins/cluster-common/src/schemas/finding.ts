import { z } from 'zod';

/** @public */
export const findingSchema = z.object({
  severity: z.enum(['error', 'warning', 'info']),
  /** Stable, for programs: `machine-type-unknown`. */
  code: z.string(),
  /** Reads `spec.provider.workers[0].machine.type`; empty for the whole input. */
  path: z.string(),
  /** The cause, then how to put it right. */
  message: z.string(),
});

/** @public */
export type Finding = z.infer<typeof findingSchema>;

/** @public */
export function hasErrors(findings: readonly Finding[]): boolean {
  return findings.some(finding => finding.severity === 'error');
}
