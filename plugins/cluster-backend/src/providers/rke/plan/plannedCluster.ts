import type { PlanInput, ProviderPlan } from '../../provider';
import type { ManagedCluster } from '../../records';
import { emptyPlan } from '../../shared/emptyPlan';
import { error } from '../../shared/findings';
import type { Site } from '../Site';

/** The cluster that an intent is about, and no later one of its name. */
export async function plannedCluster(
  site: Site,
  { intent, cluster }: PlanInput,
): Promise<ManagedCluster | undefined> {
  const found = await site.records.find(intent.name);
  return found?.id === (cluster?.externalId ?? cluster?.id) ? found : undefined;
}

export function planOfMissing(name: string): ProviderPlan {
  const message = `The cluster ${name} is no longer there.`;
  return {
    ...emptyPlan,
    findings: [error('cluster-missing', 'name', message)],
  };
}
