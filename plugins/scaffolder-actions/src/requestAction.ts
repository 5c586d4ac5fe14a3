import { InputError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  type ClusterClient,
  hasErrors,
  type NewRequest,
  type Plan,
  requestPagePath,
} from '@slipway/plugin-cluster-common';
import { callAs } from '@slipway/plugin-cluster-common/internal';
import type { ActionServices } from './ActionServices';
import { describeApproval, describeFindings } from './describe';
import { requestExamples } from './examples';
import { intentInput, intentOf } from './intentInput';

type Filing = {
  id: string;
  state: string;
  automatic: boolean;
  approval: string;
};

function approvalOf(
  plan: Plan,
  automatic: boolean,
): Pick<Filing, 'automatic' | 'approval'> {
  return { automatic, approval: describeApproval(plan, automatic) };
}

async function file(
  client: ClusterClient,
  request: NewRequest,
): Promise<Filing> {
  const { id, state, plan, approvedBy } = await client.createRequest(request);
  return { id, state, ...approvalOf(plan, approvedBy === 'automatic') };
}

async function rehearse(
  client: ClusterClient,
  { reason: _reason, digest: _digest, ...intent }: NewRequest,
): Promise<Filing> {
  const plan = await client.plan(intent);
  if (hasErrors(plan.findings)) {
    throw new InputError(describeFindings(plan, 'error').join('\n'));
  }
  const automatic = plan.policy.outcome === 'automatic';
  return { id: 'dry-run', state: 'dry-run', ...approvalOf(plan, automatic) };
}

export function createRequestAction(
  services: ActionServices & { appUrl: string },
) {
  return createTemplateAction({
    id: 'cluster:request',
    description:
      'Files a cluster request as the signed-in user, and ends at once. Nothing changes until the request is approved. A dry run only plans it.',
    examples: requestExamples,
    supportsDryRun: true,
    schema: {
      input: {
        ...intentInput,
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
        state: z =>
          z.string().describe('Its state when it was filed, or `dry-run`'),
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
      const initiator = await ctx.getInitiatorCredentials();
      const send = ctx.isDryRun ? rehearse : file;
      const { id, state, automatic, approval } = await ctx.checkpoint({
        key: 'request',
        fn: () =>
          callAs(initiator, services, client =>
            send(client, intentOf(ctx.input)),
          ),
      });
      const deed = ctx.isDryRun
        ? 'A dry run files nothing'
        : `Filed request ${id}`;
      ctx.logger.info(`${deed}. ${approval}`);
      ctx.output('requestId', id);
      ctx.output('state', state);
      ctx.output('automatic', automatic);
      ctx.output('approval', approval);
      ctx.output('url', `${services.appUrl}${requestPagePath(id)}`);
    },
  });
}
