import { InputError } from '@backstage/errors';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { PuppetSpec } from '@slipway/plugin-cluster-common/internal';
import { get } from 'lodash';
import type { ProviderPlan } from '../../provider';
import { isServerAllowed } from '../../shared/allowedServers';
import { error, formatPath } from '../../shared/findings';
import { listOf } from '../../shared/suggest';
import { hostsByCluster } from '../claims';
import { keys } from '../data/keys';
import { valueOf } from '../parameters';
import type { SpecContext } from '../rules';
import type { Site } from '../Site';

const urlKey = 'k8s::control_plane_url';

export function namesOf(hosts: { name: string }[]): string {
  return listOf(hosts.map(({ name }) => name));
}

/** Any other failure than a file that cannot be used is thrown on. */
export function unusableRepository(failure: unknown): Finding {
  if (!(failure instanceof InputError)) throw failure;
  return error('hiera-unusable', '', failure.message);
}

export async function contextOf(
  site: Site,
  name: string,
): Promise<SpecContext> {
  const { moduleVersion, allowedHosts, versions } = site.config;
  const clusters = await hostsByCluster(site);
  return {
    moduleVersion,
    allowedHosts,
    offeredVersions: versions,
    otherClusters: clusters.filter(other => other.name !== name),
  };
}

/** What every plan says of a cluster that has this spec. */
export function summaryOf(
  { git, config: { moduleVersion } }: Site,
  spec: PuppetSpec,
): Pick<ProviderPlan, 'spec' | 'size' | 'facts'> {
  const count = spec.hosts.length;
  const hosts = (role: string): string =>
    namesOf(spec.hosts.filter(host => host.role === role)) || 'None';
  const setting = (key: string): string =>
    [valueOf(spec.hiera, key, moduleVersion)].flat().join(', ');
  const facts = {
    Kubernetes: setting(keys.version),
    'Control plane': setting(urlKey),
    Servers: hosts('server'),
    Workers: hosts('node'),
    'Pod network': setting('k8s::cluster_cidr'),
    'Service network': setting('k8s::service_cluster_cidr'),
    'Container manager': setting('k8s::container_manager'),
    'Control repository': git.description,
    Module: `puppet-k8s ${moduleVersion}.x`,
  };
  return {
    spec,
    size: { nodes: { min: count, max: count } },
    facts: Object.entries(facts).map(([label, value]) => ({ label, value })),
  };
}

/** The portal calls that URL with an administrator's certificate. Its format is for the rules to check. */
export function checkControlPlane(
  { allowedServers }: Site,
  { otherClusters }: SpecContext,
  spec: PuppetSpec,
): Finding[] {
  const urlIn = (each: object): URL | null =>
    URL.parse(String(get(each, ['hiera', urlKey])));
  const url = urlIn(spec);
  if (!url?.hostname) return [];
  const path = formatPath(['hiera', urlKey]);
  if (!isServerAllowed(url.hostname, allowedServers)) {
    const message = `The target does not allow the server ${url.hostname}, which Slipway would call for the cluster's status. The platform team can add it to the target's "allow.servers".`;
    return [error('server-not-allowed', path, message)];
  }
  return otherClusters
    .filter(other => urlIn(other.spec)?.host === url.host)
    .map(({ name }) =>
      error(
        'control-plane-taken',
        path,
        `The cluster ${name} has this control-plane URL. Each cluster needs its own.`,
      ),
    );
}
