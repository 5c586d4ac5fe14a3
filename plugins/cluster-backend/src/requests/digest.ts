import type { Plan } from '@slipway/plugin-cluster-common';
import { canonicalJson, sha256 } from '../audit/hash';

/** Covers what would be done and to what. Wording, findings and status may move without touching it. */
export function digestOf(plan: Omit<Plan, 'digest'>): string {
  return sha256(
    canonicalJson({
      provider: plan.provider,
      intent: plan.intent,
      changes: plan.changes.map(({ path, before, after }) => ({
        path,
        before,
        after,
      })),
      steps: plan.steps.map(({ id, needed }) => ({ id, needed })),
    }),
  );
}
