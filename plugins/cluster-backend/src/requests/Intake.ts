import { ConflictError } from '@backstage/errors';
import {
  type Caller,
  hasErrors,
  type NewRequest,
  type Plan,
} from '@slipway/plugin-cluster-common';
import { omit } from 'lodash';
import { auditingRefusals } from '../audit/refusals';
import type { Database } from '../database/Database';
import { FindingsError, type RefusalStatus } from '../http/FindingsError';
import { formatClusterRef } from '../inventory/clusterRow';
import type { Planner } from '../planning/Planner';
import { openRequest } from './openRequest';
import { findOpenRequestId, lockRequest } from './requestStore';
import { assertAllowed } from './situation';
import { cancelRequest } from './stateMachine';

const refusalCodes: [RefusalStatus, string[]][] = [
  [404, ['cluster-unknown']],
  [403, ['owner-not-allowed', 'target-read-only']],
  [
    409,
    ['cluster-exists', 'cluster-managed', 'cluster-unmanaged', 'request-open'],
  ],
];

function assertFileable(plan: Plan): void {
  const [status] =
    refusalCodes.find(([, codes]) =>
      plan.findings.some(({ code }) => codes.includes(code)),
    ) ?? [];
  if (status || hasErrors(plan.findings)) {
    // A read-only target is only a warning to whoever wants a plan.
    const findings = plan.findings.map(finding =>
      finding.code === 'target-read-only'
        ? { ...finding, severity: 'error' as const }
        : finding,
    );
    throw new FindingsError(findings, status);
  }
}

/** Takes people's requests, and refuses those whose plan does not hold. */
export class Intake {
  constructor(
    private readonly database: Database,
    private readonly planner: Planner,
  ) {}

  /** Resolves to the new request's id. */
  file(
    { reason, digest, ...request }: NewRequest,
    caller: Caller,
  ): Promise<string> {
    const attempt = {
      actor: caller.user,
      cluster: formatClusterRef(request),
      action: `${request.operation} a cluster`,
    };
    return auditingRefusals(this.database, attempt, async () => {
      const plan = await this.planner.plan(request, caller);
      assertFileable(plan);
      if (digest && digest !== plan.digest) {
        throw new ConflictError(
          'The plan has changed since you saw it. Look at it again, then submit.',
        );
      }

      return this.database.transaction(async tx => {
        // If the request to be replaced has ended meanwhile, there is nothing to cancel.
        if (
          request.replaces &&
          request.replaces === (await findOpenRequestId(tx.db, request))
        ) {
          const replaced = await lockRequest(tx.db, request.replaces);
          await assertAllowed(tx.db, 'cancel', replaced, caller);
          await cancelRequest(
            tx,
            replaced,
            caller.user,
            'Replaced by a newer request',
          );
        }
        return openRequest(tx, {
          requester: caller.user,
          reason,
          intent: omit(request, 'replaces'),
          plan,
        });
      });
    });
  }
}
