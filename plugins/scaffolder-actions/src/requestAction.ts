import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  environmentSchema,
  type NewRequest,
  operationSchema,
  requestPagePath,
} from '@slipway/plugin-cluster-common';
import { type ActionServices, clientFor, unwrap } from './clientFor';
import { describeApproval } from './describeApproval';
import { requestExamples } from './requestAction.examples';

/** A form passes a field that was left empty as `null` or as no text. */
function withoutBlanks(input: object): object {
  return Object.fromEntries(
    Object.entries(input).filter(([, value]) => value !== null && value !== ''),
  );
}

export function createRequestAction(
  services: ActionServices & { appUrl: string },
) {
  return createTemplateAction({
    id: 'cluster:request',
    description:
      'Files a cluster request as the signed-in user, and ends at once. Nothing changes until the request is approved.',
    examples: requestExamples,
    schema: {
      input: {
        operation: z =>
          z
            .enum(operationSchema.options as [string, ...string[]])
            .describe('What to do to the cluster'),
        target: z => z.string().describe('A key of cluster.targets'),
        name: z => z.string().describe("The cluster's name"),
        owner: z =>
          z
            .string()
            .nullish()
            .describe("The owning group; by default the user's only group"),
        environment: z =>
          z
            .enum(environmentSchema.options as [string, ...string[]])
            .nullish()
            .describe('By default development'),
        spec: z =>
          z
            .record(z.any())
            .nullish()
            .describe("The provider's own document, such as a Shoot"),
        patch: z =>
          z
            .record(z.any())
            .nullish()
            .describe(
              'For an update: a JSON merge patch in which named items merge by name',
            ),
        action: z =>
          z
            .string()
            .nullish()
            .describe(
              'For an operate: what the provider should do, such as reconcile',
            ),
        expiresAt: z =>
          z
            .string()
            .nullish()
            .describe(
              'The end date, in ISO 8601. Approving it approves the deletion',
            ),
        reason: z =>
          z.string().nullish().describe('What the approvers should know'),
        digest: z =>
          z
            .string()
            .nullish()
            .describe(
              'The plan that the user saw. If it has changed, nothing is filed',
            ),
      },
      output: {
        requestId: z => z.string().describe("The request's id"),
        state: z => z.string().describe('Its state when it was filed'),
        automatic: z =>
          z.boolean().describe('Whether the policy approved it, with no vote'),
        approval: z =>
          z
            .string()
            .describe(
              'A sentence on how it was approved, or who must approve it',
            ),
        url: z => z.string().describe("The request's page"),
      },
    },
    async handler(ctx) {
      const client = clientFor(await ctx.getInitiatorCredentials(), services);
      const { id, state, automatic, approval } = await ctx.checkpoint({
        key: 'request',
        fn: async () => {
          // The backend parses it, and answers with a finding for each wrong field.
          const request = await client
            .createRequest(withoutBlanks(ctx.input) as NewRequest)
            .catch(error => {
              throw unwrap(error);
            });
          return {
            id: request.id,
            state: request.state,
            automatic: request.approvedBy === 'automatic',
            approval: describeApproval(request),
          };
        },
      });
      ctx.logger.info(`Filed request ${id}. ${approval}`);
      ctx.output('requestId', id);
      ctx.output('state', state);
      ctx.output('automatic', automatic);
      ctx.output('approval', approval);
      ctx.output('url', `${services.appUrl}${requestPagePath(id)}`);
    },
  });
}
