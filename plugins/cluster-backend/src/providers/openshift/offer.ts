import {
  type OpenShiftOptions,
  openShiftSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { groupBy, sortBy } from 'lodash';
import { GoogleApiError } from '../../connectors/google';
import { TargetUnavailableError } from '../../connectors/TargetUnavailableError';
import type { TargetCheck } from '../provider';
import { isLargeEnough, machineTypesIn, zonesOf } from './checks/machines';
import {
  isOnSubnet,
  missingRights,
  readingRights,
  writingRights,
} from './checks/permissions';
import { freeOf } from './checks/quota';
import { subnetsIn } from './checks/subnets';
import { assertRelease } from './installer/binary';
import { type Layout, layoutOf, rowsOf } from './resources';
import type { Site } from './Site';

type RegionOptions = OpenShiftOptions['regions'][number];

const installerTimeoutMs = 60_000;

/** Rights on subnets are left to the plan, which knows the subnets. */
export async function checkSite(site: Site): Promise<TargetCheck> {
  for (const { binary, version } of site.config.releases) {
    await assertRelease(
      binary,
      version,
      AbortSignal.timeout(installerTimeoutMs),
    );
  }
  const rights = [
    ...readingRights(site),
    ...writingRights(site, rowsOf(typicalLayout(site), [])),
  ].filter(right => !isOnSubnet(right));
  const missing = await missingRights(site, rights).catch(blameTarget);
  return {
    description: `project ${site.serviceProject} in the shared VPC of ${site.hostProject}`,
    missingRights: missing.map(
      ({ permission, project }) => `${permission} in project ${project}`,
    ),
  };
}

export async function optionsOf(site: Site): Promise<OpenShiftOptions> {
  const { config, google, serviceProject, hostProject, publicZone } = site;
  const [zone, regions] = await Promise.all([
    publicZone && google.dns.zone(publicZone),
    Promise.all(config.regions.map(name => regionOptions(site, name))),
  ]).catch(blameTarget);
  const baseDomain = zone?.dnsName.slice(0, -1) ?? config.internalDomains.at(0);
  const publish: OpenShiftOptions['publish'] = [];
  if (zone) publish.push('External');
  if (config.reachesVpc && baseDomain) publish.push('Internal');
  return {
    releases: config.releases.map(({ version }) => version),
    serviceProject,
    hostProject,
    ...(baseDomain && { baseDomain }),
    publish,
    regions,
  };
}

async function regionOptions(site: Site, name: string): Promise<RegionOptions> {
  const [region = {}, subnets] = await Promise.all([
    site.google.compute.region(site.serviceProject, name),
    subnetsIn(site, name),
  ]);
  const zones = zonesOf(region);
  const offers = await Promise.all(
    zones.map(async zone =>
      (await machineTypesIn(site, zone))
        .filter(type => isLargeEnough(type, 'workers'))
        // The form orders amd64 clusters.
        .filter(type => type.architecture !== 'ARM64')
        .map(type => ({ type, zone })),
    ),
  );
  const machineTypes = Object.entries(groupBy(offers.flat(), 'type.name')).map(
    ([typeName, same]) => ({
      name: typeName,
      cpus: same[0].type.guestCpus ?? 0,
      memoryMb: same[0].type.memoryMb ?? 0,
      zones: same.map(({ zone }) => zone),
    }),
  );
  return {
    name,
    zones,
    subnets,
    machineTypes: sortBy(machineTypes, ['cpus', 'memoryMb', 'name']),
    freeQuota: freeOf(region.quotas),
  };
}

/** Which rights a cluster takes depends on the kinds of its resources, not on their names. */
function typicalLayout(site: Site): Layout {
  const { serviceProject, hostProject, publicZone, config } = site;
  const [region] = config.regions;
  const gcp = {
    projectID: serviceProject,
    networkProjectID: hostProject,
    region,
    defaultMachinePlatform: { zones: [`${region}-b`] },
  };
  const publish = publicZone ? 'External' : 'Internal';
  const spec = openShiftSpecSchema.parse({
    installConfig: { publish, platform: { gcp } },
  });
  return layoutOf(site, { name: 'typical', spec });
}

/** No request is at stake here, so what Google refuses is the target's fault. */
function blameTarget(failure: unknown): never {
  throw failure instanceof GoogleApiError
    ? new TargetUnavailableError(failure.message, { needsOperator: true })
    : failure;
}
