import type { AuthService } from '@backstage/backend-plugin-api';
import { isError } from '@backstage/errors';
import type { ScaffolderService } from '@backstage/plugin-scaffolder-node';
import {
  runInterruptedMessage,
  runTemplateName,
} from '@slipway/plugin-cluster-common/internal';
import { z } from 'zod';
import type { StoredRequest } from '../requests/requestStore';

const interruptionSchema = z.object({
  type: z.literal('completion'),
  body: z.object({
    error: z.object({ message: z.string().startsWith(runInterruptedMessage) }),
  }),
});

/** The scaffolder's tasks, as far as runs need them. */
export class RunTasks {
  constructor(
    private readonly scaffolder: Pick<
      ScaffolderService,
      'scaffold' | 'getTask' | 'getLogs'
    >,
    private readonly auth: AuthService,
  ) {}

  /** Resolves to the task's id. */
  async launch({ id, plan }: StoredRequest): Promise<string> {
    const { taskId } = await this.scaffolder.scaffold(
      {
        templateRef: `template:default/${runTemplateName(plan.provider, plan.intent.operation)}`,
        values: { requestId: id },
      },
      { credentials: await this.auth.getOwnServiceCredentials() },
    );
    return taskId;
  }

  /** For a task that does not renew its lease: `processing` is then what a killed one shows. */
  async fateOf(
    taskId: string,
  ): Promise<'queued' | 'completed' | 'ended' | 'lost'> {
    try {
      const { status } = await this.scaffolder.getTask(
        { taskId },
        { credentials: await this.auth.getOwnServiceCredentials() },
      );
      if (status === 'open') {
        return 'queued';
      }
      if (status === 'completed') {
        return status;
      }
      return status === 'processing' || (await this.wasInterrupted(taskId))
        ? 'lost'
        : 'ended';
    } catch (error) {
      if (isError(error) && error.statusCode === 404) {
        return 'lost';
      }
      throw error;
    }
  }

  private async wasInterrupted(taskId: string): Promise<boolean> {
    const events = await this.scaffolder.getLogs(
      { taskId },
      { credentials: await this.auth.getOwnServiceCredentials() },
    );
    return events.some(event => interruptionSchema.safeParse(event).success);
  }
}
