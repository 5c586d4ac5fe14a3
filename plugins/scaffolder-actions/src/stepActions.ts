import { NotAllowedError, ResponseError, toError } from '@backstage/errors';
import {
  createTemplateAction,
  type TemplateAction,
  type TemplateExample,
} from '@backstage/plugin-scaffolder-node';
import type { JsonObject } from '@backstage/types';
import {
  clientFor,
  unwrap,
  providerDeclarations,
  runInterruptedMessage,
  type StepDeclaration,
} from '@slipway/plugin-cluster-common/internal';
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { stringify } from 'yaml';
import type { ActionServices } from './ActionServices';

type StepAction = TemplateAction<
  { requestId: string },
  { state: string; result: JsonObject }
>;

interface StepServices extends ActionServices {
  /** Aborts when this process begins to shut down. */
  shutdown: AbortSignal;
}

/** Most steps are quick, so the first looks are too. The longest pause is well within any lease. */
const pauseMs = { first: 25, longest: 400 };

function exampleOf({ id, title }: StepDeclaration): TemplateExample {
  return {
    description:
      'As a step of a run template, which Slipway launches once a request is approved.',
    example: stringify({
      steps: [
        {
          name: title,
          action: id,
          input: { requestId: '${{ parameters.requestId }}' },
        },
      ],
    }),
  };
}

/** A backend that is restarting is no reason to fail the run. */
function isPassing(error: unknown): boolean {
  return (
    !(error instanceof ResponseError) ||
    error.statusCode >= 500 ||
    error.statusCode === 429
  );
}

function createStepAction(
  step: StepDeclaration,
  services: StepServices,
): StepAction {
  return createTemplateAction({
    id: step.id,
    description: step.description,
    examples: [exampleOf(step)],
    schema: {
      input: { requestId: z => z.string().describe('The approved request') },
      output: {
        state: z =>
          z
            .string()
            .describe(
              '`succeeded`, `skipped` if the plan does not need the step, or `deferred` if a later task will run it',
            ),
        result: z => z.record(z.any()).describe('What the step made or found'),
      },
    },
    async handler({
      getInitiatorCredentials,
      input,
      task,
      signal,
      logger,
      output,
    }) {
      const initiator = await getInitiatorCredentials();
      if (
        !services.auth.isPrincipal(initiator, 'service') ||
        initiator.principal.subject !== 'plugin:cluster'
      ) {
        throw new NotAllowedError(
          'Only Slipway starts this template, once a request is approved. Nothing was changed.',
        );
      }

      const client = clientFor(initiator, services);
      const stop = AbortSignal.any([
        services.shutdown,
        ...(signal ? [signal] : []),
      ]);
      let after: number | undefined;
      for (
        let pause = pauseMs.first;
        ;
        pause = Math.min(pause * 2, pauseMs.longest)
      ) {
        const report = { taskId: task.id, after };
        const progress = await pRetry(
          () => client.advanceStep(input.requestId, step.id, report),
          {
            retries: 60,
            minTimeout: pauseMs.longest,
            maxTimeout: 5000,
            signal: stop,
            shouldRetry: ({ error }) => isPassing(error),
          },
        ).catch(error => {
          // A task that somebody cancelled is not to come back.
          signal?.throwIfAborted();
          throw isPassing(error)
            ? new Error(`${runInterruptedMessage} ${toError(error).message}`)
            : unwrap(error);
        });
        for (const line of progress.log) {
          logger[line.level](line.message);
          after = line.id;
        }

        if (progress.state === 'deferred') {
          logger.info(
            'The request waits, and its page says what for. Slipway runs this step in a later task.',
          );
        }
        if (['succeeded', 'skipped', 'deferred'].includes(progress.state)) {
          output('state', progress.state);
          output('result', progress.result ?? {});
          return;
        }
        if (progress.state === 'failed' || progress.state === 'cancelled') {
          throw new Error(progress.error);
        }
        await sleep(pause, undefined, { signal });
      }
    },
  });
}

export function createStepActions(services: StepServices): StepAction[] {
  const steps = providerDeclarations.flatMap(provider =>
    Object.values(provider.operations).flat(),
  );
  return [...new Set(steps)].map(step => createStepAction(step, services));
}
