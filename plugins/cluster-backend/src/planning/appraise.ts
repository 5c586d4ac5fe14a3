import {
  type ClusterStatus,
  type Environment,
  environmentSchema,
  type Finding,
  type Plan,
} from '@slipway/plugin-cluster-common';
import type { Accountant, Prospect } from '../costs/Accountant';
import type { Directory } from '../identity/Directory';
import { systemCaller } from '../identity/systemCaller';
import { casesOf } from '../policy/casesOf';
import { whyNeverAutomatic } from '../policy/neverAutomatic';
import type { Policy, Question } from '../policy/Policy';
import type { Draft } from './Draft';
import { highest } from './highest';
import { nameReviewers } from './nameReviewers';

type Appraisal = Pick<Plan, 'cost' | 'budgets' | 'policy' | 'reviews'> & {
  findings: Finding[];
};

function prospectOf(draft: Draft): Prospect {
  const { intent, target, cluster, substance, records } = draft;
  if (draft.obstructed) {
    // The caller may have no right to know of this cluster or its owner's budget.
    return { intent, target };
  }
  const status: ClusterStatus | undefined =
    cluster && JSON.parse(cluster.status);
  return {
    intent: { ...intent, ...substance.pinned },
    target,
    cluster,
    owner: records.after.owner,
    spec: substance.spec ?? (cluster && JSON.parse(cluster.spec)),
    size: substance.size ?? status?.size,
  };
}

/** The strictest that the cluster counts as today, by Slipway's record, its target or its live spec. */
function environmentNow({
  cluster,
  target,
  substance,
  records,
}: Draft): Environment {
  return highest(environmentSchema.options, [
    records.before.environment,
    target.environment,
    cluster?.spec_environment ?? undefined,
    substance.environment,
  ]);
}

function questionOf(
  draft: Draft,
  { spec = {}, size }: Prospect,
  cost: Plan['cost'],
): Question {
  const { intent, caller, target, substance } = draft;
  const { before, after } = draft.records;
  const handsOver = before.owner !== after.owner;
  return {
    cases: casesOf(
      {
        request: {
          operation: intent.operation,
          action: intent.action ?? '',
          name: intent.name,
          owner: after.owner,
          changes: draft.changes.map(({ path }) => path),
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
        size,
        cost,
        disruption: draft.disruption,
        now: new Date(),
      },
      {
        environment: environmentNow(draft),
        expiresAt: before.expiresAt,
      },
    ),
    neverAutomatic: whyNeverAutomatic({
      intent,
      substance,
      handsOver,
      allow: target.allow,
    }),
    receiver: handsOver ? after.owner : undefined,
    covered: caller === systemCaller,
  };
}

/** What a draft costs, and who has to approve it. */
export async function appraise(
  draft: Draft,
  deps: { accountant: Accountant; policy: Policy; directory: Directory },
): Promise<Appraisal> {
  const prospect = prospectOf(draft);
  const { cost, budgets, findings } = await deps.accountant.assess(prospect);
  const ruling = deps.policy.decide(questionOf(draft, prospect, cost));
  const named = await nameReviewers(
    ruling.reviews,
    draft.caller.user,
    deps.directory,
  );
  return {
    cost,
    budgets,
    policy: ruling.decision,
    reviews: named.reviews,
    findings: draft.obstructed
      ? []
      : [...ruling.findings, ...findings, ...named.findings],
  };
}
