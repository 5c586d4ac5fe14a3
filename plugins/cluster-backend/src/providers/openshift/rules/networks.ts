import type { Finding } from '@slipway/plugin-cluster-common';
import type {
  InstallConfig,
  ResolvedOpenShiftSpec,
} from '@slipway/plugin-cluster-common/internal';
import ipaddr from 'ipaddr.js';
import { get } from 'lodash';
import { overlaps, parseRange, type Range } from '../../shared/addressRanges';
import { error, warning } from '../../shared/findings';

const at = 'installConfig.networking';

interface Network {
  title: string;
  path: string;
  cidr: string;
}

/** Why a text is not an IPv4 range that starts at its own first address. */
export function whyNoRange(cidr: string): string | undefined {
  if (ipaddr.IPv4.isValidFourPartDecimal(cidr)) {
    return `This needs a prefix length. For that one address, write ${cidr}/32.`;
  }
  const [address, bits] = parseRange(cidr) ?? [];
  if (!address) return 'Write a range such as 10.0.0.0/16.';
  if (address.kind() === 'ipv6') {
    return "The cluster's load balancers and firewall rules are IPv4 only.";
  }
  const first = ipaddr.IPv4.networkAddressFromCIDR(cidr);
  return `${first}` === `${address}`
    ? undefined
    : `${cidr} is not the start of its range. Write ${first}/${bits}.`;
}

function whyNoNetwork(cidr: string): string | undefined {
  return cidr.startsWith('0.0.0.0/')
    ? 'A network cannot start at 0.0.0.0.'
    : whyNoRange(cidr);
}

function usable(cidr: string): Range | undefined {
  return whyNoNetwork(cidr) ? undefined : parseRange(cidr);
}

function networksOf(cluster: ResolvedOpenShiftSpec): Network[] {
  return [
    ...cluster.machineNetworks.map((cidr, index) => ({
      title: 'machine network',
      path: `${at}.machineNetwork[${index}].cidr`,
      cidr,
    })),
    ...cluster.serviceNetworks.map((cidr, index) => ({
      title: 'service network',
      path: `${at}.serviceNetwork[${index}]`,
      cidr,
    })),
    ...cluster.clusterNetworks.map(({ cidr }, index) => ({
      title: 'pod network',
      path: `${at}.clusterNetwork[${index}].cidr`,
      cidr,
    })),
  ];
}

function checkRanges(networks: Network[], reserved: string[]): Finding[] {
  return networks.flatMap(({ title, path, cidr }, index) => {
    const cause = whyNoNetwork(cidr);
    if (cause) return [error('range-invalid', path, cause)];
    const range = ipaddr.parseCIDR(cidr);
    const meets = (other: string): boolean => {
      const otherRange = usable(other);
      return otherRange !== undefined && overlaps(range, otherRange);
    };
    const subject = `The ${title} ${cidr} overlaps`;
    const earlier = networks.slice(0, index).find(each => meets(each.cidr));
    if (earlier) {
      const message = `${subject} the ${earlier.title} ${earlier.cidr}. Move one of them.`;
      return [error('ranges-overlap', path, message)];
    }
    const taken = reserved.find(meets);
    if (taken) {
      const message = `${subject} ${taken}, which OVN-Kubernetes keeps for itself.`;
      return [error('range-reserved', path, message)];
    }
    const message = `${subject} 172.17.0.0/16, Docker's default bridge. Hosts that run Docker may not reach it.`;
    return meets('172.17.0.0/16')
      ? [warning('range-docker', path, message)]
      : [];
  });
}

function checkServices({ serviceNetworks }: ResolvedOpenShiftSpec): Finding[] {
  if (serviceNetworks.length > 1) {
    const message = 'A cluster has one service network.';
    return [error('service-network', `${at}.serviceNetwork[1]`, message)];
  }
  const [, bits = 32] = usable(serviceNetworks[0]) ?? [];
  const message = 'The service network can be no larger than a /12.';
  return bits < 12
    ? [error('service-network', `${at}.serviceNetwork[0]`, message)]
    : [];
}

function checkPods(cluster: ResolvedOpenShiftSpec): Finding[] {
  const { clusterNetworks, controlPlane, workers } = cluster;
  const entries = clusterNetworks.map(({ cidr, hostPrefix = 0 }) => ({
    bits: usable(cidr)?.[1] ?? NaN,
    hostPrefix,
  }));
  const findings = entries.flatMap(({ bits, hostPrefix }, index) => {
    const refuse = (message: string): Finding[] => [
      error(
        'host-prefix',
        `${at}.clusterNetwork[${index}].hostPrefix`,
        message,
      ),
    ];
    if (hostPrefix < 1 || hostPrefix > 32) {
      return refuse(
        "Give the prefix length of each node's share of this network, such as 23.",
      );
    }
    if (hostPrefix < bits) {
      return refuse(`A node's /${hostPrefix} does not fit in a /${bits}.`);
    }
    return hostPrefix === entries[0].hostPrefix
      ? []
      : refuse('Every pod network must have the same host prefix.');
  });
  if (findings.length > 0) return findings;

  // The installer does not check this, and the nodes that are left over never become ready.
  const room = entries.reduce(
    (sum, { bits, hostPrefix }) => sum + 2 ** (hostPrefix - bits),
    0,
  );
  const nodes = controlPlane.replicas + workers.replicas;
  const message = `The pod network has room for ${room} nodes, and the cluster would have ${nodes}.`;
  return nodes > room
    ? [error('pod-network-full', `${at}.clusterNetwork[0].cidr`, message)]
    : [];
}

function checkPlugin(type = 'OVNKubernetes'): Finding[] {
  const name = type.toLowerCase();
  if (name === 'ovnkubernetes') return [];
  const cause = ['openshiftsdn', 'kuryr'].includes(name)
    ? `Today's installers refuse ${type}.`
    : 'Another network plugin needs manifests and firewall rules that Slipway does not add.';
  const message = `${cause} Use OVNKubernetes.`;
  return [error('network-type', `${at}.networkType`, message)];
}

export function checkNetworks(
  cluster: ResolvedOpenShiftSpec,
  { networking }: InstallConfig,
): Finding[] {
  const join = get(networking, 'ovnKubernetesConfig.ipv4.internalJoinSubnet');
  const reserved = [
    typeof join === 'string' ? join : '100.64.0.0/16',
    '100.88.0.0/16',
    '169.254.0.0/17',
  ];
  return [
    ...checkPlugin(networking?.networkType),
    ...checkRanges(networksOf(cluster), reserved),
    ...checkServices(cluster),
    ...checkPods(cluster),
  ];
}
