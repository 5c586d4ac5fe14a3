import type { Finding, Intent } from '@slipway/plugin-cluster-common';
import type { ProviderPlan } from '../../provider';
import { error } from '../../shared/findings';
import { dnsLabelSchema } from '../../shared/names';
import { machinesOf, newlyNamedServers } from '../../shared/openstack/machines';
import type { Site } from '../Site';
import { versionOf } from '../spec';
import { exists } from '../stored';
import { referencesIn, review, unmodelledIn } from './review';
import { endOfLife } from './rules';

export async function checkName(site: Site, name: string): Promise<Finding[]> {
  const fault = dnsLabelSchema.safeParse(name).error?.issues[0].message;
  if (fault) return [error('name-invalid', 'name', fault)];
  return exists(await site.records.find(name))
    ? [error('cluster-exists', 'name', `The cluster ${name} already exists.`)]
    : [];
}

export async function planCreate(
  site: Site,
  { name, spec: given = {} }: Intent,
): Promise<ProviderPlan> {
  const reviewed = await review(site, { name, spec: given });
  const { spec, findings } = reviewed;
  return {
    ...reviewed,
    pinned: { spec },
    findings: [...(await checkName(site, name)), ...findings, endOfLife],
    changes: [
      {
        path: '',
        description: `Builds the cluster ${name} with RKE, at Kubernetes ${versionOf(spec)}.`,
        disruption: 'none',
      },
    ],
    unmodelled: [...unmodelledIn(spec), ...newlyNamedServers(machinesOf(spec))],
    references: referencesIn(spec),
  };
}
