import type { JsonObject } from '@backstage/types';
import {
  type Caller,
  environmentSchema,
  type Plan,
} from '@slipway/plugin-cluster-common';
import type { TargetSettings } from '../config/readSettings';
import { systemCaller } from '../identity/systemCaller';
import type { ClusterRow } from '../inventory/clusterRow';
import { casesOf } from '../policy/casesOf';
import type { Question } from '../policy/Policy';
import { highest } from './highest';
import type { Records } from './recordChanges';

/** Puts a plan, new or stored, to the policy. */
export function questionOf(input: {
  plan: Pick<Plan, 'intent' | 'changes' | 'disruption' | 'size' | 'cost'>;
  /** Afterwards. */
  spec: JsonObject;
  records: { before: Records; after: Records };
  caller: Caller;
  target: TargetSettings;
  cluster?: ClusterRow;
  /** What a newer look at the spec than the stored one says of it. */
  specEnvironment?: Records['environment'];
  neverAutomatic: string[];
}): Question {
  const { plan, spec, caller, target, cluster, neverAutomatic } = input;
  const { before, after } = input.records;
  const environmentNow = highest(environmentSchema.options, [
    before.environment,
    target.environment,
    cluster?.spec_environment ?? undefined,
    input.specEnvironment,
  ]);
  return {
    cases: casesOf(
      {
        request: {
          operation: plan.intent.operation,
          action: plan.intent.action ?? '',
          name: plan.intent.name,
          owner: after.owner,
          changes: plan.changes.map(({ path }) => path),
          expiresAt: after.expiresAt ? new Date(after.expiresAt) : undefined,
        },
        requester: { ref: caller.user, groups: caller.groups },
        target: {
          name: target.name,
          provider: target.provider.declaration.id,
          sandbox: target.sandbox,
        },
        spec,
        environment: after.environment,
        size: plan.size,
        cost: plan.cost,
        disruption: plan.disruption,
        now: new Date(),
      },
      { ...before, environment: environmentNow },
    ),
    neverAutomatic,
    receiver: before.owner === after.owner ? undefined : after.owner,
    covered: caller === systemCaller,
  };
}
