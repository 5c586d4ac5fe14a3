import type { JsonObject } from '@backstage/types';
import type { Plan } from '@slipway/plugin-cluster-common';
import type { StepResults } from '../../provider';
import { amend, differencesIn } from '../../shared/differences';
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
