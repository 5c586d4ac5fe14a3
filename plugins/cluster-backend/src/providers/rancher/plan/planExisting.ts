import type { Change } from '@slipway/plugin-cluster-common';
import type { RancherSpec } from '@slipway/plugin-cluster-common/internal';
import { sumBy } from 'lodash';
import type { PlanInput, ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error, info, warning } from '../../shared/findings';
import { markAnnotation } from '../../shared/mark';
import { machineFacts } from '../../shared/openstack/machines';
import { countOf } from '../../shared/openstack/machines/describe';
import { sizeOf } from '../../shared/openstack/machines/layout';
import type { Cluster } from '../objects';
import { ownSecretsOf } from '../secrets';
import type { Site } from '../Site';
import { specOf } from '../spec';
import { planUpdate } from './planUpdate';
import { clusterFacts } from './review';

/** For an update, an adoption or a deletion. */
export async function planExisting(
  site: Site,
  { intent, cluster: known }: PlanInput,
): Promise<ProviderPlan> {
  const { name, operation } = intent;
  const [cluster, surroundings] = await Promise.all([
    site.cluster(name),
    site.surroundings(),
  ]);
  if (!cluster || !isKnown(cluster, known)) {
    const message = `Rancher no longer has the cluster ${name}.`;
    return operation === 'delete'
      ? {
          ...emptyPlan,
          externalId: known?.externalId,
          changes: wholeCluster(
            `${message} Slipway takes it off its list.`,
            'none',
          ),
        }
      : { ...emptyPlan, findings: [error('cluster-missing', '', message)] };
  }

  const spec = specOf(cluster, surroundings);
  const asItIs: ProviderPlan = {
    ...emptyPlan,
    externalId: cluster.metadata.uid,
    spec,
    size: sizeOf(spec.machines, surroundings.flavors),
    facts: [
      ...clusterFacts(site, spec),
      ...machineFacts(spec.machines, surroundings.flavors),
    ],
  };
  if (operation === 'delete') return { ...asItIs, ...deletionOf(name, spec) };
  if (cluster.metadata.deletionTimestamp) {
    return {
      ...asItIs,
      findings: [error('cluster-deleting', '', `Rancher is deleting ${name}.`)],
    };
  }
  if (operation === 'adopt') {
    return { ...asItIs, ...(await adoptionOf(site, cluster)) };
  }
  return {
    ...asItIs,
    ...(await planUpdate(
      site,
      cluster,
      spec,
      intent.patch ?? {},
      surroundings,
    )),
  };
}

function isKnown(
  { metadata }: Cluster,
  { id, externalId }: PlanInput['cluster'] = {},
): boolean {
  return externalId
    ? metadata.uid === externalId
    : id !== undefined && metadata.annotations[markAnnotation] === id;
}

function wholeCluster(
  description: string,
  disruption: Change['disruption'],
): Change[] {
  return [{ path: '', description, disruption }];
}

function deletionOf(
  name: string,
  { machines }: RancherSpec,
): Partial<ProviderPlan> {
  const servers = countOf(sumBy(machines.pools, 'count'), 'server');
  return {
    changes: wholeCluster(
      `Has Rancher delete the cluster ${name} and its ${servers}, with all that runs there.`,
      'destructive',
    ),
    findings: [
      warning(
        'cloud-resources-stay',
        '',
        'Load balancers and volumes that the cluster made stay in OpenStack. Delete its LoadBalancer Services and volume claims first.',
      ),
    ],
  };
}

async function adoptionOf(
  site: Site,
  cluster: Cluster,
): Promise<Partial<ProviderPlan>> {
  const message =
    "Slipway can scale, upgrade and delete this cluster. Its cloud provider and its credentials stay Rancher's to manage.";
  return {
    changes: wholeCluster(
      `Puts Slipway's mark on the cluster ${cluster.metadata.name}, and changes nothing else.`,
      'none',
    ),
    findings: (await ownSecretsOf(site, cluster)).cloudConfig
      ? []
      : [info('cloud-provider-unmanaged', '', message)],
  };
}
