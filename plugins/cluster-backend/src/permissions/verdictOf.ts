import type { Verdict } from '@slipway/plugin-cluster-common';

export const notAPerson = { message: 'Only a person can do this.' };

export function verdictOf(objection: { message: string } | undefined): Verdict {
  return { allowed: !objection, reason: objection?.message };
}
