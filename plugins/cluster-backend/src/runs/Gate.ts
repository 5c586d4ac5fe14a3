import type { LoggerService } from '@backstage/backend-plugin-api';
import { hasErrors, type Plan } from '@slipway/plugin-cluster-common';
import type { Timing } from '../config/readSettings';
import { TargetUnavailableError } from '../connectors/TargetUnavailableError';
import type { Database, Transaction } from '../database/Database';
import { explainError } from '../database/explainError';
import { describeErrors } from '../http/FindingsError';
import type { Directory } from '../identity/Directory';
import type { RunMetrics } from '../metrics/RunMetrics';
import type { Planner } from '../planning/Planner';
import { stateFileSecret } from '../providers/records';
import { lockRequest, type StoredRequest } from '../requests/requestStore';
import { lacksVotes } from '../requests/reviews';
import { moveRequest } from '../requests/stateMachine';
import { readVotes, type StoredVote } from '../requests/voteStore';
import type { SecretStore } from '../secrets/SecretStore';
import type { Targets } from '../targets/Targets';
import { beginRun } from './beginRun';
import { findRun } from './runStore';
import { delay, pauseAndBackOff, resume } from './waiting';

function whyStale(
  request: StoredRequest,
  current: Plan,
  votes: StoredVote[],
): string | undefined {
  if (hasErrors(current.findings)) {
    return `The approved plan no longer holds.\n${describeErrors(current.findings)}`;
  }
  if (current.digest !== request.plan.digest) {
    return 'The request would now do something other than what was approved.';
  }
  if (lacksVotes(request, current.reviews, votes)) {
    return 'The request now needs votes that it does not have.';
  }
  return undefined;
}

/** Lets an approved request run only if planning it again gives what was approved. */
export class Gate {
  constructor(
    private readonly deps: {
      database: Database;
      targets: Targets;
      directory: Directory;
      planner: Planner;
      secrets: SecretStore;
      runMetrics: RunMetrics;
      timing: Timing;
      logger: LoggerService;
    },
  ) {}

  async admit(request: StoredRequest): Promise<void> {
    const { database, runMetrics, logger } = this.deps;
    const current = await this.planAgain(request).catch(error =>
      error instanceof TargetUnavailableError
        ? error
        : explainError(error, logger),
    );
    const begun = await database.transaction(async tx =>
      (await this.decide(tx, await lockRequest(tx.db, request.id), current))
        ? findRun(tx.db, request.id)
        : undefined,
    );
    if (begun) {
      runMetrics.recordWait(request.target, begun.msSinceApproval);
    }
  }

  /** Resolves to whether the run has begun. */
  private async decide(
    tx: Transaction,
    request: StoredRequest,
    current: Plan | TargetUnavailableError | string,
  ): Promise<boolean> {
    if (request.state !== 'approved') {
      return false;
    }
    // Not being able to plan says nothing against the request, so it keeps its votes.
    if (current instanceof TargetUnavailableError) {
      await pauseAndBackOff(tx, request, current, this.deps.timing);
      return false;
    }
    if (typeof current === 'string') {
      await delay(tx, request, current);
      return false;
    }
    await resume(tx, request);
    const cause = whyStale(
      request,
      current,
      await readVotes(tx.db, request.id),
    );
    const details = { policy: current.policy };
    if (cause) {
      await moveRequest(tx, request, 'stale', { message: cause, details });
      return false;
    }
    await beginRun(tx, request, {
      message: 'Planned again, and found the plan unchanged.',
      details,
    });
    return true;
  }

  private async planAgain(request: StoredRequest): Promise<Plan> {
    const { targets, directory, planner, secrets } = this.deps;
    targets.getWritable(request.target);
    const stateFile =
      request.intent.operation === 'adopt'
        ? await secrets.of(request.clusterId).get(stateFileSecret)
        : undefined;
    const intent = { ...request.plan.intent, replaces: request.id, stateFile };
    return planner.plan(intent, await directory.requesterOf(request));
  }
}
