import type { PlanInput, ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error } from '../../shared/findings';
import type { Site } from '../Site';
import { planCreate } from './planCreate';
import { planCleanStart, planDelete } from './planRemoval';
import { planScale } from './planScale';

export async function plan(
  site: Site,
  { intent, cluster: known }: PlanInput,
): Promise<ProviderPlan> {
  const { operation, name, patch = {}, action } = intent;
  if (operation === 'create') return planCreate(site, intent);

  const cluster = await site.records.find(name);
  if (!cluster || cluster.id !== (known?.externalId ?? known?.id)) {
    const message = `The cluster ${name} is no longer there.`;
    return {
      ...emptyPlan,
      findings: [error('cluster-missing', 'name', message)],
    };
  }
  const base = { ...emptyPlan, externalId: cluster.id, spec: cluster.spec };
  switch (operation) {
    case 'update':
      return { ...base, ...(await planScale(site, cluster, patch)) };
    case 'operate':
      return { ...base, ...(await planCleanStart(site, cluster, action)) };
    default:
      return { ...base, ...(await planDelete(site, cluster)) };
  }
}
