import type { Finding } from '@slipway/plugin-cluster-common';
import { error } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import type { Layout } from '../resources';
import type { Site } from '../Site';
import { gcpAt } from './Findings';

/** Whether the cluster lies where the target does. A field that is missing is for the rules to tell. */
export function checkPlace(site: Site, layout: Layout): Finding[] {
  const { serviceProject, hostProject, config } = site;
  const offers = [
    ['projectID', 'service project', [serviceProject]],
    ['networkProjectID', 'host project', [hostProject]],
    ['region', 'region', config.regions],
  ] as const;
  return offers.flatMap(([key, noun, offered]) => {
    const given = layout[key];
    if (!given || offered.some(each => each === given)) return [];
    const message = `This target does not offer the ${noun} ${given}. ${suggest(given, offered)}`;
    return [error('not-offered', `${gcpAt}.${key}`, message)];
  });
}

export function checkRelease({ config }: Site, { release }: Layout): Finding[] {
  const offered = config.releases.map(({ version }) => version);
  if (offered.includes(release)) return [];
  const cause = release
    ? `This target does not offer OpenShift ${release}.`
    : 'Name the release.';
  return [
    error('not-offered', 'release', `${cause} ${suggest(release, offered)}`),
  ];
}

export function checkPublish(site: Site, { publish }: Layout): Finding[] {
  const path = 'installConfig.publish';
  if (publish === 'Internal' && !site.config.reachesVpc) {
    const message =
      'The portal has to call an internal cluster to install it, and this target does not say that it reaches the VPC. If it does, the platform team can set "reachesVpc: true".';
    return [error('vpc-unreachable', path, message)];
  }
  if (publish === 'External' && !site.publicZone) {
    const message =
      'A public cluster needs a public DNS zone, and this target has none. The platform team can set "publicZone".';
    return [error('no-public-zone', path, message)];
  }
  return [];
}
