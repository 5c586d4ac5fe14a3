import { compact } from 'lodash';
import type { ProviderPlan } from '../provider';
import { emptyPlan } from '../shared/emptyPlan';
import { environmentOf, poolFacts, settingFacts, sizeOf } from './describe';
import type { PlannedShoot } from './plannedShoot';
import type { Project } from './Project';
import { specOf } from './status/observe';

/** A plan that is bound to a live Shoot and describes it, with no changes yet. */
export async function planAround(
  project: Project,
  { object, shoot: { metadata, spec } }: PlannedShoot,
): Promise<ProviderPlan> {
  const [projectName, profile] = await Promise.all([
    project.name(),
    project.profileOf(spec),
  ]);
  const version = spec.kubernetes?.version;
  return {
    ...emptyPlan,
    externalId: metadata.uid,
    facts: compact([
      { label: 'Project', value: projectName ?? project.namespace },
      version && { label: 'Kubernetes', value: version },
      ...poolFacts(spec, profile),
      ...settingFacts(spec),
    ]),
    spec: specOf(object),
    size: sizeOf(spec, profile),
    environment: environmentOf(spec),
  };
}
