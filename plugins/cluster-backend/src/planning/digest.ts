import type { Plan } from '@slipway/plugin-cluster-common';
import { canonicalJson, sha256 } from '../audit/hash';

/** Covers what would be done and to what. Wording, findings and status may move without touching it. */
export function digestOf(plan: Omit<Plan, 'digest'>): string {
  return sha256(
    canonicalJson({
      provider: plan.provider,
      place: plan.place,
      intent: plan.intent,
      externalId: plan.externalId,
      // A run ends by writing these, also where it does not change them.
      owner: plan.owner,
      environment: plan.environment,
      // The address, since an index in a path moves when somebody adds an item before it.
      changes: plan.changes.map(({ address, path, before, after }) => ({
        at: address ?? path,
        before,
        after,
      })),
      steps: plan.steps.map(({ id, needed }) => ({ id, needed })),
    }),
  );
}
