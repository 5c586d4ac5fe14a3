import type { PlanInput, ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { warning } from '../../shared/findings';
import {
  describeRemoval,
  surveyMachines,
} from '../../shared/openstack/machines';
import type { Site } from '../Site';
import { factsOf, layoutOf } from '../spec';
import { plannedCluster, planOfMissing } from './plannedCluster';

const leftovers = warning(
  'cloud-leftovers',
  '',
  "RKE leaves the cluster's load balancers and volumes in OpenStack. Delete its LoadBalancer Services and volume claims first.",
);

export async function planDelete(
  site: Site,
  input: PlanInput,
): Promise<ProviderPlan> {
  const cluster = await plannedCluster(site, input);
  if (!cluster) return planOfMissing(input.intent.name);

  const { id, name, spec, made } = cluster;
  const layout = layoutOf(name, spec);
  const survey = await surveyMachines(site.cloud);
  return {
    ...emptyPlan,
    externalId: id,
    spec,
    size: survey(id, layout, made).size,
    facts: factsOf(spec),
    findings: [leftovers],
    changes: [
      {
        path: '',
        description: `Deletes the cluster ${name} and all that runs in it. ${describeRemoval(layout.machines)}`,
        disruption: 'destructive',
      },
    ],
  };
}
