import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import { hasErrors } from '@slipway/plugin-cluster-common';
import { callAs } from '@slipway/plugin-cluster-common/internal';
import type { ActionServices } from './ActionServices';
import { describeFindings } from './describe';
import { planExamples } from './examples';
import { intentInput, intentOf } from './intentInput';

export function createPlanAction(services: ActionServices) {
  return createTemplateAction({
    id: 'cluster:plan',
    description:
      'Plans a change as the signed-in user. It files nothing, and does not fail for errors in the plan.',
    examples: planExamples,
    supportsDryRun: true,
    schema: {
      input: intentInput,
      output: {
        ok: z => z.boolean().describe('Whether the plan has no errors'),
        digest: z => z.string().describe('To pass on to `cluster:request`'),
        plan: z =>
          z
            .record(z.any())
            .describe('The whole plan, with its findings, changes and cost'),
      },
    },
    async handler(ctx) {
      const plan = await callAs(
        await ctx.getInitiatorCredentials(),
        services,
        client => client.plan(intentOf(ctx.input)),
      );
      describeFindings(plan, 'error').forEach(line => ctx.logger.error(line));
      describeFindings(plan, 'warning').forEach(line => ctx.logger.warn(line));
      ctx.output('ok', !hasErrors(plan.findings));
      ctx.output('digest', plan.digest);
      ctx.output('plan', plan);
    },
  });
}
