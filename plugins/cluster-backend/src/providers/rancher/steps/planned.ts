import { ConflictError } from '@backstage/errors';
import type { StepContext } from '../../provider';
import type { Cluster } from '../objects';
import type { Site } from '../Site';

/** The Cluster that the plan was made for, and no other of its name. */
export async function findPlanned(
  site: Site,
  { plan, signal }: StepContext,
): Promise<Cluster | undefined> {
  const cluster = await site.cluster(plan.intent.name, signal);
  return cluster?.metadata.uid === plan.externalId ? cluster : undefined;
}

export async function getPlanned(
  site: Site,
  step: StepContext,
): Promise<Cluster> {
  const cluster = await findPlanned(site, step);
  if (cluster && !cluster.metadata.deletionTimestamp) return cluster;
  throw new ConflictError(
    `The cluster ${step.plan.intent.name} that this plan was made for is gone, or being deleted. Nothing was changed.`,
  );
}
