import type { JsonObject } from '@backstage/types';
import type { StepContext } from '../../provider';
import type { Site } from '../Site';
import { specAfter } from '../spec';

/** The spec that a run is to bring about. Refuses if the name is another cluster's by now. */
export async function wantedSpec(
  site: Site,
  { plan, clusterId }: StepContext,
): Promise<JsonObject> {
  const { name, spec } = plan.intent;
  const cluster = await site.records.find(name);
  if (cluster && cluster.id !== clusterId) {
    throw new Error(`Another cluster named ${name} already exists.`);
  }
  if (!cluster && !spec) {
    throw new Error(`The cluster ${name} is no longer there.`);
  }
  return specAfter(plan, cluster?.spec ?? {});
}

export async function verify(site: Site, step: StepContext): Promise<void> {
  step.signal.throwIfAborted();
  // A token may be at hand, so only a real call shows that the cloud answers.
  await site.cloud.nova.flavors();
  const project = await site.cloud.project();
  const { minors } = await site.rke.versions();
  const builds = minors.map(minor => `1.${minor}`).join(', ');
  await step.log(
    `Signed in to the project ${project.name}. The rke program builds Kubernetes ${builds}.`,
  );
}
