import type { Finding } from '@slipway/plugin-cluster-common';
import ipaddr from 'ipaddr.js';
import { satisfies } from 'semver';
import {
  contains,
  overlaps,
  parseRange,
  type Range,
} from '../../shared/addressRanges';
import { error, warning } from '../../shared/findings';
import { errorUnlessAdopted, type SpecContext } from './context';
import { controlPlaneHost } from './controlPlane';
import { checkEach } from './limits';
import { versionKey } from './versions';
import { nodeCount, type View } from './View';

const podsKey = 'k8s::cluster_cidr';
const servicesKey = 'k8s::service_cluster_cidr';
const bridgeKey = 'k8s::node::manage_simple_cni';
const bridgeRangeKey = 'k8s::node::simple_cni::pod_cidr';

interface Network {
  text: string;
  path: string;
  range: Range;
  family: 'ipv4' | 'ipv6';
  hostBits: number;
}

const familyNames = { ipv4: 'IPv4', ipv6: 'IPv6' };

/** Loopback, link-local and multicast. */
const reserved = [
  '127.0.0.0/8',
  '169.254.0.0/16',
  '224.0.0.0/4',
  '::1/128',
  'fe80::/10',
  'ff00::/8',
].map(text => ipaddr.parseCIDR(text));

/** Nothing, if any is malformed: the check of its type says so. More than two are refused anyway. */
function networksAt(view: View, key: string): Network[] {
  const texts = view.texts(key).slice(0, 3);
  const networks = texts.flatMap((text): Network[] => {
    const range = parseRange(text);
    if (!range) return [];
    const family = range[0].kind();
    const hostBits = (family === 'ipv4' ? 32 : 128) - range[1];
    return [{ text, range, family, hostBits, path: view.pathOf(key) }];
  });
  return networks.length === texts.length ? networks : [];
}

function asRange(address = ''): Range | undefined {
  return parseRange(`${address}/${address.includes(':') ? 128 : 32}`);
}

/** As `k8s::ip_in_cidr` counts, for the first few of a range that holds them. */
function addressIn({ text, family }: Network, offset: number): string {
  const kind = family === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6;
  const bytes = kind.networkAddressFromCIDR(text).toByteArray();
  bytes[bytes.length - 1] |= offset;
  return ipaddr.fromByteArray(bytes).toString();
}

function checkList(networks: Network[]): Finding[] {
  const [first, second, third] = networks;
  if (third || first.family === second?.family) {
    const message = 'Give one range, or for dual stack one IPv4 and one IPv6.';
    return [error('dual-stack', first.path, message)];
  }
  return networks.flatMap(network => {
    const { text, path, range } = network;
    if (reserved.some(each => overlaps(each, range))) {
      const message = `${text} covers loopback, link-local or multicast addresses. Choose a private range.`;
      return [error('network-reserved', path, message)];
    }
    const start = addressIn(network, 0);
    const message = `${text} is not the start of its range, and means ${start}/${range[1]}.`;
    return start === range[0].toString()
      ? []
      : [warning('network-host-bits', path, message)];
  });
}

function checkFamilies(pods: Network[], services: Network[]): Finding[] {
  const [{ path, family }] = services;
  if (pods[0].family !== family) {
    const message = `The first pod range is ${familyNames[pods[0].family]} and the first service range ${familyNames[family]}. Put the same family first in both.`;
    return [error('dual-stack', path, message)];
  }
  if (services.length > pods.length) {
    const message = `Services are dual stack, and pods are not. Add a range of the other family to ${podsKey}.`;
    return [error('dual-stack', path, message)];
  }
  const message = `Pods are dual stack, but services get only ${familyNames[family]} addresses. Add a range of the other family to ${servicesKey}.`;
  return pods.length > services.length
    ? [warning('dual-stack', path, message)]
    : [];
}

function checkOverlap(pods: Network[], services: Network[]): Finding[] {
  return pods.flatMap(pod =>
    services
      .filter(service => overlaps(pod.range, service.range))
      .map(({ text, path }) => {
        const message = `The service range ${text} overlaps the pod range ${pod.text}. Move one of them.`;
        return error('network-overlap', path, message);
      }),
  );
}

/** The only addresses of hosts that a spec knows. */
function checkHostAddresses(networks: Network[], hosts: View[]): Finding[] {
  const addresses = hosts.flatMap(host => [
    controlPlaneHost(host),
    host.text('k8s::server::apiserver::advertise_address'),
  ]);
  return [...new Set(addresses)].flatMap(address => {
    const single = asRange(address);
    return networks
      .filter(({ range }) => single && contains(range, single))
      .map(({ text, path }) => {
        const message = `${text} holds ${address}, an address of the control plane. Choose a range that the hosts' network does not use.`;
        return error('network-overlap', path, message);
      });
  });
}

/** The ranges that hosts have for their own bridges, which nothing on the hosts compares. */
function checkBridges(services: Network[], hosts: View[]): Finding[] {
  const bridges = hosts
    .filter(
      host => host.isOn(bridgeKey) && Object.hasOwn(host.own, bridgeRangeKey),
    )
    .flatMap(host => networksAt(host, bridgeRangeKey));
  return checkEach(bridges, ({ text, path, range }, index) => {
    const other = [...services, ...bridges.slice(0, index)].find(each =>
      overlaps(each.range, range),
    );
    if (!other) return [];
    const message = `${text} overlaps ${other.text}, at ${other.path}. Give each host a range of its own.`;
    return [error('network-overlap', path, message)];
  });
}

function checkRoom(pods: Network, cluster: View): Finding[] {
  const flag = (name: string): unknown =>
    cluster.flag('k8s::server::controller_manager::arguments', name);
  if (String(flag('allocate_node_cidrs')) === 'false') return [];

  const { text, path, family, range } = pods;
  const share = Number(
    flag(`node_cidr_mask_size_${family}`) ??
      flag('node_cidr_mask_size') ??
      (family === 'ipv4' ? 24 : 64),
  );
  if (family === 'ipv6' && share - range[1] > 16) {
    const message = `The controller manager cannot cut ${text} into ranges of /${share}. Use a /${share - 16} or a smaller range.`;
    return [error('network-too-large', path, message)];
  }
  const room = Math.floor(2 ** (share - range[1]));
  const nodes = nodeCount(cluster);
  const message = `Each node takes a /${share}, so ${text} has room for ${room}, and the cluster has ${nodes}. It needs a /${share - Math.ceil(Math.log2(nodes))} or a larger range.`;
  return room < nodes ? [error('network-too-small', path, message)] : [];
}

/** The API server refuses to start outside these bounds. */
function checkServiceSize(services: Network, cluster: View): Finding[] {
  const { text, path, hostBits, range } = services;
  const width = range[1] + hostBits;
  if (hostBits < 3) {
    const message = `${text} has fewer than 8 addresses. Use a /${width - 3} or a larger range.`;
    return [error('network-too-small', path, message)];
  }
  const message = `Before Kubernetes 1.33, a service range is at most a /${width - 20}. ${text} is larger.`;
  return hostBits > 20 && satisfies(cluster.text(versionKey), '<1.33')
    ? [error('network-too-large', path, message)]
    : [];
}

function checkServiceAddresses(
  services: Network[],
  cluster: View,
  context: SpecContext,
): Finding[] {
  const api = addressIn(services[0], 1);
  const apiKey = 'k8s::api_service_address';
  const dnsKey = 'k8s::dns_service_address';
  const findings: Finding[] = [];
  const givenApi = asRange(cluster.text(apiKey));
  if (givenApi && givenApi[0].toString() !== api) {
    const message = `Kubernetes gives its API the first address of ${services[0].text}, ${api}, and the certificate must name that one. Take this key out.`;
    const path = cluster.pathOf(apiKey);
    findings.push(
      errorUnlessAdopted(context, 'service-address', path, message),
    );
  }

  const refuseDns = (message: string): void => {
    findings.push(error('service-address', cluster.pathOf(dnsKey), message));
  };
  const unused = new Set(services);
  for (const text of cluster.texts(dnsKey).slice(0, 3)) {
    const single = asRange(text);
    if (!single) continue;
    const home = services.find(({ range }) => contains(range, single));
    if (!home) {
      refuseDns(
        `${text} is outside the service range ${cluster.text(servicesKey)}. Take this key out to get ${addressIn(services[0], 2)}.`,
      );
    } else if ([api, addressIn(home, 0)].includes(single[0].toString())) {
      refuseDns(
        `${text} belongs to the range itself or to the API. Use ${addressIn(home, 2)}.`,
      );
    } else if (!unused.delete(home)) {
      refuseDns('The DNS service has at most one address of each family.');
    }
  }
  return findings;
}

export function checkNetworks(
  cluster: View,
  hosts: View[],
  context: SpecContext,
): Finding[] {
  const pods = networksAt(cluster, podsKey);
  const services = networksAt(cluster, servicesKey);
  if (pods.length === 0 || services.length === 0) return [];
  return [
    ...checkList(pods),
    ...checkList(services),
    ...checkFamilies(pods, services),
    ...checkOverlap(pods, services),
    ...checkBridges(services, hosts),
    ...checkHostAddresses([...pods, ...services], hosts),
    ...pods.flatMap(network => checkRoom(network, cluster)),
    ...services.flatMap(network => checkServiceSize(network, cluster)),
    ...checkServiceAddresses(services, cluster, context),
  ];
}
