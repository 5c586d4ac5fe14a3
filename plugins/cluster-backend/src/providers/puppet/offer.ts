import type { JsonObject } from '@backstage/types';
import {
  type PuppetOptions,
  puppetRoles,
  puppetSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { get } from 'lodash';
import type { Footprint, TargetCheck } from '../provider';
import { hostsByCluster } from './claims';
import type { Site } from './Site';

export async function checkSite({ git, config }: Site): Promise<TargetCheck> {
  return {
    description: `${git.description}, with puppet-k8s ${config.moduleVersion}.x`,
    missingRights: await git.missingRights(),
  };
}

export async function optionsOf(site: Site): Promise<PuppetOptions> {
  const { config, allowedServers, git } = site;
  // A form should not be filled in for a repository that cannot be reached.
  const [clusters] = await Promise.all([hostsByCluster(site), git.head()]);
  const takenUrls = clusters.map(({ spec }) =>
    get(spec, ['hiera', 'k8s::control_plane_url']),
  );
  return {
    moduleVersion: config.moduleVersion,
    versions: config.versions,
    allowedHosts: config.allowedHosts,
    allowedServers,
    controlPlaneUrls: config.controlPlaneUrls.filter(
      url => !takenUrls.includes(url),
    ),
    takenHosts: clusters.flatMap(({ spec }) =>
      spec.hosts.map(({ name }) => name),
    ),
    defaults: config.defaults,
  };
}

/** Slipway knows nothing of a host but its role, so a price list goes by that. */
export function footprintOf(spec: JsonObject): Footprint {
  const hosts = puppetSpecSchema.safeParse(spec).data?.hosts ?? [];
  const machines = puppetRoles.flatMap(type => {
    const count = hosts.filter(({ role }) => role === type).length;
    return count > 0 ? [{ type, min: count, max: count }] : [];
  });
  return { machines, awake: 1 };
}
