import { NotAllowedError } from '@backstage/errors';
import {
  AuthorizeResult,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  createConditionAuthorizer,
  createConditionTransformer,
  type PermissionRuleset,
} from '@backstage/plugin-permission-node';
import {
  clusterApprovePermission,
  clusterAuditPermission,
  clusterCredentialsPermission,
  clusterReadPermission,
  clusterRequestPermission,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { applyFilter, type FilterColumns, filtersIn } from './applyFilter';
import type { ClusterFilter, ClusterSubject } from './rules';

export const permissionOf = {
  read: clusterReadPermission,
  request: clusterRequestPermission,
  approve: clusterApprovePermission,
  credentials: clusterCredentialsPermission,
  audit: clusterAuditPermission,
};

export type Right = keyof typeof permissionOf;

const plainColumns: FilterColumns = {
  owner: ['owner'],
  target: ['target'],
  provider: ['provider'],
};

function lack(right: Right, scope: string): Error {
  return new NotAllowedError(
    `The portal's permission policy does not give you ${permissionOf[right].name}${scope}.`,
  );
}

/**
 * The permission policy's answers for one caller. They only ever take away:
 * Slipway's own rules on owners and votes hold whatever they say.
 */
export class Grants<Asked extends Right> {
  constructor(
    readonly decisions: Record<Asked, PolicyDecision>,
    private readonly ruleset: PermissionRuleset<ClusterSubject, ClusterFilter>,
  ) {}

  /** Without a subject, it is enough to have the right for some clusters. */
  objection(right: Asked, subject?: ClusterSubject): Error | undefined {
    const decision: PolicyDecision = this.decisions[right];
    const denied = decision.result === AuthorizeResult.DENY;
    const allowed = subject
      ? createConditionAuthorizer(this.ruleset)(decision, subject)
      : !denied;
    return allowed ? undefined : lack(right, denied ? '' : ' for this cluster');
  }

  /** It is enough to have the right for one owner's clusters on the target. */
  objectionOnTarget(
    right: Asked,
    { target, provider }: Omit<ClusterSubject, 'owners'>,
  ): Error | undefined {
    const decision: PolicyDecision = this.decisions[right];
    if (decision.result !== AuthorizeResult.CONDITIONAL) {
      return this.objection(right);
    }
    const named = filtersIn(
      createConditionTransformer(this.ruleset)(decision.conditions),
    ).flatMap(({ field, values }) => (field === 'owner' ? values : []));
    // No owner stands for all those that the conditions do not name.
    return [[], ...named.map(owner => [owner])].some(
      owners => !this.objection(right, { target, provider, owners }),
    )
      ? undefined
      : lack(right, ` on the target ${target}`);
  }

  assert(right: Asked, subject?: ClusterSubject): void {
    const objection = this.objection(right, subject);
    if (objection) {
      throw objection;
    }
  }

  /** For what cannot be narrowed to some clusters. */
  objectionToAll(right: Asked): Error | undefined {
    return this.decisions[right].result === AuthorizeResult.CONDITIONAL
      ? new NotAllowedError(
          `This needs ${permissionOf[right].name} for every cluster, and the portal's permission policy gives it to you only for some.`,
        )
      : this.objection(right);
  }

  /** Keeps the rows that the right covers, in SQL, so that pages and totals stay right. */
  narrow(
    right: Asked,
    rows: Knex.QueryBuilder,
    columns?: Partial<FilterColumns>,
  ): Knex.QueryBuilder {
    const decision: PolicyDecision = this.decisions[right];
    if (decision.result === AuthorizeResult.CONDITIONAL) {
      const criteria = createConditionTransformer(this.ruleset)(
        decision.conditions,
      );
      return rows.where(inner =>
        applyFilter(inner, criteria, { ...plainColumns, ...columns }),
      );
    }
    return decision.result === AuthorizeResult.ALLOW ? rows : rows.where(false);
  }
}
