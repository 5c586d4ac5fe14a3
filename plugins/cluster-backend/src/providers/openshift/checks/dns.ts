import type { Finding } from '@slipway/plugin-cluster-common';
import { pathOfLink } from '../../../connectors/google';
import { error } from '../../shared/findings';
import type { Layout } from '../resources';
import { networkOf } from '../resources/layout';
import type { Site } from '../Site';

/**
 * The portal calls `api.<name>.<baseDomain>`, and the private zone answers for that
 * domain in the whole VPC. So an internal cluster, too, needs a domain of the target's.
 */
export async function checkDomain(
  { google, config, publicZone }: Site,
  { name, baseDomain, publish }: Layout,
): Promise<Finding[]> {
  const path = 'installConfig.baseDomain';
  const internal = publish === 'Internal' ? config.internalDomains : [];
  if (internal.includes(baseDomain)) return [];
  const refuse = (offered: string[]): Finding[] => {
    const advice =
      offered.length > 0
        ? `Use ${offered.join(' or ')}.`
        : 'The platform team can set "internalDomains".';
    const message = `The target does not serve ${baseDomain}. ${advice}`;
    return [error('domain-not-served', path, message)];
  };
  // A public cluster is told elsewhere that the target has no zone.
  if (!publicZone) return publish === 'Internal' ? refuse(internal) : [];

  const zone = await google.dns.zone(publicZone);
  if (zone?.visibility !== 'public') {
    const message = `Project ${publicZone.project} has no public DNS zone ${publicZone.name}. The platform team has to correct the target's "publicZone".`;
    return [error('no-public-zone', path, message)];
  }
  if (zone.dnsName !== `${baseDomain}.`) {
    return refuse([zone.dnsName.slice(0, -1), ...internal]);
  }

  const domain = `${name}.${baseDomain}.`;
  const [own, ...wanted] = await Promise.all(
    [domain, `api.${domain}`, `*.apps.${domain}`].map(host =>
      google.dns.records(publicZone, host),
    ),
  );
  // A delegation would hide every record below it.
  const taken = [...own.filter(({ type }) => type === 'NS'), ...wanted.flat()];
  return taken.map(record =>
    error(
      'dns-name-taken',
      'name',
      `The zone ${zone.name} already has a record ${record.name} of type ${record.type}. Choose another name, or have the record removed.`,
    ),
  );
}

/** A network cannot see two private zones of one domain. */
export async function checkPrivateZone(
  { google }: Site,
  layout: Layout,
): Promise<Finding[]> {
  const { name, baseDomain, networkProjectID, network } = layout;
  const domain = `${name}.${baseDomain}.`;
  const zones = await google.dns.zones(networkProjectID, domain);
  return zones
    .filter(zone =>
      zone.privateVisibilityConfig?.networks.some(
        ({ networkUrl }) => pathOfLink(networkUrl) === networkOf(layout),
      ),
    )
    .map(zone =>
      error(
        'dns-name-taken',
        'name',
        `The private zone ${zone.name} in project ${networkProjectID} already serves ${domain} to the network ${network}. Choose another name.`,
      ),
    );
}
