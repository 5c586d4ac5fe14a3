import { hasErrors, type Intent } from '@slipway/plugin-cluster-common';
import { rancherNetworkPlugins } from '@slipway/plugin-cluster-common/internal';
import { compact, defaultsDeep, sumBy } from 'lodash';
import type { ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error, warning } from '../../shared/findings';
import { countOf } from '../../shared/openstack/machines/describe';
import { clusterFile, clusterManifest, placeFields } from '../manifests';
import { referencesIn, unmodelledIn } from '../settings';
import type { Site } from '../Site';
import { newestFirst } from '../versions';
import {
  askRancher,
  checkSite,
  clusterFacts,
  readSpec,
  reviewCloud,
} from './review';
import { checkCni, checkName, checkServerNames, checkVersion } from './rules';

export async function planCreate(
  site: Site,
  { name, spec: given = {} }: Intent,
): Promise<ProviderPlan> {
  const { client, config, resources } = site;
  const read = readSpec(given);
  if (!read.spec) {
    return { ...emptyPlan, findings: [...checkName(name), ...read.findings] };
  }
  defaultsDeep(read.spec.spec, {
    kubernetesVersion: newestFirst(config.versions)[0],
    rkeConfig: { machineGlobalConfig: { cni: rancherNetworkPlugins[0] } },
  });
  const [{ spec, size, ...cloud }, ofSite, clusters, surroundings] =
    await Promise.all([
      reviewCloud(site, name, read.spec),
      checkSite(site),
      site.clusters(),
      site.surroundings(),
    ]);
  const common = placeFields(config, spec, surroundings);
  const findings = compact([
    ...checkName(name),
    clusters.some(({ metadata }) => metadata.name === name) &&
      error(
        'cluster-exists',
        'name',
        `Rancher already has a cluster named ${name}. Choose another name.`,
      ),
    ...read.findings,
    ...checkVersion(spec, config.versions),
    ...checkCni(spec),
    ...checkServerNames(name, { after: spec }, clusters),
    ...cloud.findings,
    surroundings.subnets.filter(each => each.network_id === common.netId)
      .length > 1 &&
      warning(
        'subnet-not-chosen',
        'machines.subnet',
        "This subnet's network has others. Rancher asks for the network, so OpenStack may put a server on any of them.",
      ),
    ...ofSite,
  ]);

  const identity = { name, namespace: config.namespace };
  const isSound = !hasErrors(findings);
  if (isSound) {
    const manifest = clusterManifest(identity, spec);
    findings.push(
      ...(await askRancher(() =>
        client.create(resources.Cluster, manifest, { dryRun: true }),
      )),
    );
  }
  const remark =
    "The run adds the target's account and two Secrets, and gives each name its own ending.";
  return {
    pinned: { spec },
    spec,
    size,
    findings,
    facts: [
      ...clusterFacts(site, spec),
      ...cloud.facts,
      { label: 'Security groups', value: config.securityGroups.join(', ') },
      {
        label: 'Cloud provider',
        value: 'The external cloud controller manager',
      },
    ],
    changes: [
      {
        path: '',
        description: `Has Rancher build the RKE2 cluster ${name} on ${countOf(sumBy(spec.machines.pools, 'count'), 'new server')}.`,
        disruption: 'none',
      },
    ],
    unmodelled: unmodelledIn(spec.spec, ['spec']),
    references: referencesIn(spec.spec, ['spec']),
    files: isSound
      ? [
          clusterFile(identity, spec, {
            common,
            flavors: surroundings.flavors,
            remark,
          }),
        ]
      : [],
  };
}
