import { z } from 'zod';
import type { StepContext } from '../provider';
import type { ClusterSecrets, Made, ManagedCluster } from '../records';

const secretName = 'progress';

const progressSchema = z.object({
  requestId: z.string(),
  phase: z.enum(['creating', 'updating', 'deleting', 'ready']),
});

/** How far the cluster's last run got. Google keeps no record of a cluster as a whole. */
export type Progress = z.infer<typeof progressSchema>;

export async function readProgress(
  secrets: Pick<ClusterSecrets, 'get'>,
): Promise<Progress | undefined> {
  const stored = await secrets.get(secretName);
  return stored ? progressSchema.parse(JSON.parse(stored)) : undefined;
}

export function noteProgress(
  { secrets, requestId }: StepContext,
  phase: Progress['phase'],
): Promise<void> {
  return secrets.set(secretName, JSON.stringify({ requestId, phase }));
}

/** Whether anything of it is there: a request that has only been filed leaves no trace. */
export function exists(
  cluster: ManagedCluster | undefined,
): cluster is ManagedCluster {
  return cluster !== undefined && cluster.made.length > 0;
}

/**
 * An entry that keeps a cluster in the inventory while its ledger lists no
 * resource. Only an uninstall takes it out.
 */
export function placeholderOf({ plan }: StepContext): Made {
  return { kind: 'openshift-cluster', id: plan.intent.name };
}
