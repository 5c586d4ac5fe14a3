import type { JsonObject } from '@backstage/types';
import type { Difference, Plan } from '@slipway/plugin-cluster-common';
import type { StepResults } from '../../provider';
import { canSet, differencesIn, withChanges } from '../addresses';
import { findWritten } from '../steps/written';

/** What was asked for, as the server stored it. */
export function approvedSpec({
  plan,
  results,
  previous,
}: {
  plan: Plan;
  results: StepResults;
  previous: JsonObject;
}): JsonObject {
  const asked =
    plan.intent.spec ?? amend(previous, differencesIn(plan.changes));
  return amend(asked, findWritten(results)?.filledIn ?? []);
}

/** A pool that was never approved stays drift as a whole, whatever is changed in it. */
function amend(
  spec: JsonObject,
  changes: Pick<Difference, 'address' | 'after'>[],
): JsonObject {
  const settable = changes.filter(({ address }) => canSet(spec, address));
  // A patch would merge a whole item into an approved one of its name.
  const removals = settable
    .filter(({ address }) => typeof address.at(-1) === 'object')
    .map(({ address }) => ({ address }));
  return withChanges(withChanges(spec, removals), settable);
}
