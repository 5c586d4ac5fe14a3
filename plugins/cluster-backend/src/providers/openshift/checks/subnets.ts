import type { Finding } from '@slipway/plugin-cluster-common';
import { contains, parseRange } from '../../shared/addressRanges';
import { error } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import type { Layout } from '../resources';
import { hasInternalIngress } from '../resources/layout';
import { lastPartOf } from '../resources/rows';
import type { Site } from '../Site';
import { gcpAt } from './Findings';

type SubnetKey = 'controlPlaneSubnet' | 'computeSubnet';

interface Subnet {
  name: string;
  network: string;
  cidr: string;
}

/** Google keeps the first two and the last two. */
const reservedAddresses = 4;

/** The host project's, less those set aside for proxies and the like. */
export async function subnetsIn(
  { google, hostProject: project }: Site,
  region: string,
): Promise<Subnet[]> {
  const subnets = await google.compute.list({
    project,
    region,
    collection: 'subnetworks',
  });
  return subnets
    .filter(({ purpose }) => /^PRIVATE(_RFC_1918)?$/.test(purpose ?? 'PRIVATE'))
    .map(({ name, network, ipCidrRange }) => ({
      name: name ?? '',
      network: lastPartOf(network ?? ''),
      cidr: ipCidrRange ?? '',
    }));
}

export async function checkSharing(site: Site): Promise<Finding[]> {
  const { google, serviceProject, hostProject } = site;
  if (serviceProject === hostProject) return [];
  const host = await google.compute.hostOf(serviceProject);
  if (host === hostProject) return [];
  const message = `The subnets of ${hostProject} are not shared with ${serviceProject}, which is attached to ${host ?? 'no host project'}. A Shared VPC Admin has to attach it.`;
  return [error('vpc-not-shared', `${gcpAt}.networkProjectID`, message)];
}

export async function checkSubnets(
  site: Site,
  layout: Layout,
): Promise<Finding[]> {
  const subnets = await subnetsIn(site, layout.region);
  const keys: SubnetKey[] = ['controlPlaneSubnet', 'computeSubnet'];
  return keys.flatMap(key => checkSubnet(layout, key, subnets));
}

function checkSubnet(
  layout: Layout,
  key: SubnetKey,
  subnets: Subnet[],
): Finding[] {
  const { [key]: name, networkProjectID, region, machineNetworks } = layout;
  const path = `${gcpAt}.${key}`;
  const subnet = subnets.find(each => each.name === name);
  if (!subnet) {
    const names = subnets.map(each => each.name);
    const message = `Project ${networkProjectID} has no subnet ${name} for machines in ${region}. ${suggest(name, names)}`;
    return [error('subnet-unknown', path, message)];
  }

  const findings: Finding[] = [];
  if (subnet.network !== layout.network) {
    const message = `The subnet ${name} belongs to the network ${subnet.network}, not to ${layout.network}.`;
    findings.push(error('subnet-of-other-network', path, message));
  }
  const range = parseRange(subnet.cidr);
  const fits = machineNetworks.some(cidr => {
    const outer = parseRange(cidr);
    return outer && range && contains(outer, range);
  });
  if (!fits) {
    const message = `The subnet ${name} (${subnet.cidr}) lies outside the machine network (${machineNetworks.join(', ')}). Give a machineNetwork that holds it.`;
    findings.push(error('subnet-outside-machine-network', path, message));
  }
  const room = range ? 2 ** (32 - range[1]) - reservedAddresses : Infinity;
  const need = addressesNeeded(layout, name);
  if (need > room) {
    const message = `The subnet ${name} (${subnet.cidr}) has ${room} addresses, and the cluster needs ${need}.`;
    findings.push(error('subnet-too-small', path, message));
  }
  return findings;
}

function addressesNeeded(layout: Layout, subnet: string): number {
  // Beside the masters stand the bootstrap machine and the API's address.
  const masters = layout.controlPlane.replicas + 2;
  const workers =
    layout.workers.replicas + (hasInternalIngress(layout) ? 1 : 0);
  return (
    (subnet === layout.controlPlaneSubnet ? masters : 0) +
    (subnet === layout.computeSubnet ? workers : 0)
  );
}
