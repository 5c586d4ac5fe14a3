import { mirantisSteps } from '@slipway/plugin-cluster-common/internal';
import { z } from 'zod';
import type { Connection, Convergence } from '../../provider';

const revisionSchema = z.object({
  /** Slipway's newest commit, once the base branch holds it. */
  landed: z.string().optional(),
  isEnabled: z.boolean(),
  hasKubeconfig: z.boolean(),
  isVerified: z.boolean(),
});

export type Revision = z.infer<typeof revisionSchema>;

const pushedSchema = z
  .object({ commit: z.string(), review: z.string() })
  .partial();

/** Faults that no wait mends. The words stay the same, since owners are told of each new message. */
const needPerson = new Map([
  [
    'nodes-unreadable',
    'The attached kubeconfig does not give the nodes. Finish the deployment, or attach another.',
  ],
  [
    'node-stale',
    "The cluster has nodes that are not its instances. Drain and delete those that the cluster's page lists.",
  ],
  [
    'node-misnamed',
    "Some nodes are not named as their instances. Deploy the changed model, and see the cluster's page.",
  ],
]);

export function judge({
  plan,
  results,
  observation,
}: Parameters<Connection['judge']>[0]): Convergence {
  const { operation } = plan.intent;
  const revision = revisionSchema.parse(observation.revision);
  const step =
    operation === 'delete' ? mirantisSteps.removeKeys : mirantisSteps.commit;
  const { commit, review } = pushedSchema.parse(results[step.id] ?? {});

  if (operation === 'delete' || (commit && commit !== revision.landed)) {
    return review
      ? { state: 'waiting', forPerson: `Review and merge ${review}.` }
      : { state: 'waiting' };
  }
  if (operation !== 'create') return { state: 'succeeded' };
  if (!revision.isEnabled) {
    return commit
      ? {
          state: 'failed',
          message:
            'Somebody has taken the cloud provider out of the model again.',
        }
      : { state: 'waiting' };
  }
  if (!revision.hasKubeconfig) {
    return {
      state: 'waiting',
      forPerson:
        "Deploy the cluster from the model, then attach its kubeconfig on the cluster's page.",
    };
  }
  if (revision.isVerified) return { state: 'succeeded' };
  const forPerson = observation.status.problems
    .map(({ code }) => needPerson.get(code))
    .find(Boolean);
  return { state: 'waiting', forPerson };
}
