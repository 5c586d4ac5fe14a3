import type {
  ClusterStatus,
  Finding,
  Plan,
} from '@slipway/plugin-cluster-common';
import type { Accountant, Prospect } from '../costs/Accountant';
import type { Directory } from '../identity/Directory';
import { whyNeverAutomatic } from '../policy/neverAutomatic';
import type { Policy } from '../policy/Policy';
import type { Draft } from './Draft';
import { nameReviewers } from './nameReviewers';
import { questionOf } from './questionOf';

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

/** What a draft costs, and who has to approve it. */
export async function appraise(
  draft: Draft,
  deps: {
    accountant: Pick<Accountant, 'assess'>;
    policy: Policy;
    directory: Pick<Directory, 'membersOf'>;
  },
): Promise<Appraisal> {
  const prospect = prospectOf(draft);
  const { cost, budgets, findings } = await deps.accountant.assess(prospect);
  const { substance, records, target } = draft;
  const ruling = deps.policy.decide(
    questionOf({
      ...draft,
      plan: { ...draft, size: prospect.size, cost },
      spec: prospect.spec ?? {},
      specEnvironment: substance.environment,
      neverAutomatic: whyNeverAutomatic({
        intent: draft.intent,
        substance,
        handsOver: records.before.owner !== records.after.owner,
        allow: target.allow,
      }),
    }),
  );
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
