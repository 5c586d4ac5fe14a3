import type { AuthService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { ScaffolderService } from '@backstage/plugin-scaffolder-node';
import type { AuditEntry } from '@slipway/plugin-cluster-common';
import pRetry from 'p-retry';
import { followLog, type Outcome } from '../audit/followLog';
import type { Settings } from '../config/readSettings';
import type { Database } from '../database/Database';
import type { Leases } from '../database/Leases';
import { getRequest, type StoredRequest } from '../requests/requestStore';
import { noteOnRequest } from '../requests/stateMachine';

/** Launches the site's own template once a request has succeeded. */
export class FollowUps {
  constructor(
    private readonly deps: Pick<Settings, 'templates' | 'timing'> & {
      auth: AuthService;
      database: Database;
      leases: Leases;
      scaffolder: Pick<ScaffolderService, 'scaffold'>;
    },
  ) {}

  /** Runs with no template too, or the first one would be launched for all of the past. */
  sweep(signal: AbortSignal): Promise<void> {
    return followLog(
      { name: 'follow-up', handle: (entry, held) => this.handle(entry, held) },
      this.deps,
      signal,
    );
  }

  private async handle(
    { event, requestId }: AuditEntry,
    signal: AbortSignal,
  ): Promise<Outcome | undefined> {
    const { database, templates, timing } = this.deps;
    if (event !== 'request.succeeded') {
      return undefined;
    }
    const request = await getRequest(database.db, requestId!);
    const templateRef = templates.onSuccess[request.plan.intent.operation];
    if (!templateRef) {
      return undefined;
    }
    try {
      const taskId = await pRetry(() => this.launch(templateRef, request), {
        retries: 4,
        minTimeout: timing.pollMs,
        signal,
      });
      return tx =>
        noteOnRequest(tx, request, 'follow-up.launched', {
          message: `Launched ${templateRef}.`,
          details: { templateRef, taskId },
        });
    } catch (error) {
      signal.throwIfAborted();
      return tx =>
        noteOnRequest(tx, request, 'follow-up.failed', {
          message: `Could not launch ${templateRef}: ${toError(error).message}`,
          details: { templateRef },
        });
    }
  }

  private async launch(
    templateRef: string,
    { id, plan, owner }: StoredRequest,
  ): Promise<string> {
    const { auth, scaffolder } = this.deps;
    const { operation, target, name } = plan.intent;
    const { provider, environment } = plan;
    const { taskId } = await scaffolder.scaffold(
      {
        templateRef,
        values: {
          requestId: id,
          operation,
          provider,
          target,
          name,
          owner,
          environment,
        },
      },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    return taskId;
  }
}
