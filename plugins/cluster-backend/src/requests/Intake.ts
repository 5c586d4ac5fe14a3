import { ConflictError, NotAllowedError } from '@backstage/errors';
import type {
  NewRequest,
  Plan,
  PlanRequest,
} from '@slipway/plugin-cluster-common';
import { omit } from 'lodash';
import { auditingRefusals } from '../audit/refusals';
import type { Timing } from '../config/readSettings';
import type { Accountant } from '../costs/Accountant';
import type { Database } from '../database/Database';
import { formatClusterRef } from '../inventory/clusterRow';
import { notAPerson } from '../permissions/verdictOf';
import type { Planner } from '../planning/Planner';
import { stateFileSecret } from '../providers/records';
import type { SecretStore } from '../secrets/SecretStore';
import { assertFileable } from './assertFileable';
import { openRequest } from './openRequest';
import type { Participant } from './Participant';
import { findOpenRequestId, lockRequest } from './requestStore';
import { assertAllowed } from './situation';
import { cancelRequest } from './stateMachine';

/** Takes people's requests, and refuses those whose plan does not hold. */
export class Intake {
  constructor(
    private readonly deps: {
      database: Database;
      planner: Planner;
      accountant: Accountant;
      secrets: SecretStore;
      timing: Timing;
    },
  ) {}

  async plan(
    request: PlanRequest,
    { caller, grants }: Participant,
  ): Promise<Plan> {
    if (!caller) {
      throw new NotAllowedError(notAPerson.message);
    }
    grants.assert('request');
    return this.deps.planner.plan(request, caller, grants);
  }

  /** Resolves to the new request's id. */
  file(
    { reason, digest, ...request }: NewRequest,
    participant: Participant,
  ): Promise<string> {
    const { database } = this.deps;
    const attempt = {
      actor: participant.ref,
      cluster: formatClusterRef(request),
      action: `${request.operation} a cluster`,
    };
    return auditingRefusals(database, attempt, async () => {
      const plan = await this.plan(request, participant);
      // So that a refusal from here on is found under its owner and environment.
      Object.assign(attempt, {
        owner: plan.owner,
        provider: plan.provider,
        environment: plan.policy.environment,
        details: { digest: plan.digest, policy: plan.policy },
      });
      assertFileable(plan);
      if (digest && digest !== plan.digest) {
        throw new ConflictError(
          'The plan has changed since you saw it. Look at it again, then submit.',
        );
      }

      return database.transaction(async tx => {
        // If the request to be replaced has ended meanwhile, there is nothing to cancel.
        if (
          request.replaces &&
          request.replaces === (await findOpenRequestId(tx.db, request))
        ) {
          const replaced = await lockRequest(tx.db, request.replaces);
          await assertAllowed(tx.db, 'cancel', replaced, participant);
          await cancelRequest(
            tx,
            replaced,
            participant.ref,
            'Replaced by a newer request',
          );
        }
        const { id, clusterId } = await openRequest(
          tx,
          {
            requester: participant.ref,
            reason,
            intent: omit(request, 'replaces', 'stateFile'),
            plan,
          },
          this.deps,
        );
        if (request.stateFile) {
          await this.deps.secrets
            .within(tx.db)
            .of(clusterId)
            .set(stateFileSecret, request.stateFile);
        }
        return id;
      });
    });
  }
}
