import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { intersection } from 'lodash';
import { type Cloud, parentOf } from '../Cloud';
import { demand } from '../errors';
import { isVisible } from '../policies';
import type { Json } from '../types';
import { allot } from './addresses';
import { pathOfLink, scopeOf, valuesAt } from './links';

export function admitFirewall(rule: Json): void {
  demand(
    rule.allowed?.length || rule.denied?.length,
    'A firewall rule must allow or deny something.',
  );
  for (const range of rule.sourceRanges ?? []) {
    demand(
      isIP(range) || ipaddr.isValidCIDR(range),
      `Invalid value for field 'resource.sourceRanges': '${range}'.`,
    );
  }
  for (const { IPProtocol, ports } of rule.allowed ?? []) {
    demand(
      !ports?.length || ['tcp', 'udp', 'sctp'].includes(IPProtocol),
      `${IPProtocol} has no ports.`,
    );
  }
  // An ingress rule that names no source is open to all.
  if (
    rule.direction === 'INGRESS' &&
    !['sourceRanges', 'sourceTags', 'sourceServiceAccounts'].some(
      field => rule[field]?.length,
    )
  ) {
    rule.sourceRanges = ['0.0.0.0/0'];
  }
}

export function admitRouter(
  router: Json,
  { resources }: Cloud,
  path: string,
): void {
  const others = resources
    .list(parentOf(path))
    .filter(
      each => each.name !== router.name && each.network === router.network,
    );
  demand(others.length < 5, 'A network takes at most 5 routers in a region.');
  const nats: Json[] = [router, ...others].flatMap(each => each.nats ?? []);
  for (const nat of router.nats ?? []) {
    demand(
      nat.natIpAllocateOption !== 'MANUAL_ONLY' || nat.natIps?.length,
      `The NAT ${nat.name} has no address.`,
    );
    for (const other of nats.filter(each => each !== nat)) {
      demand(
        [nat, other].every(
          each => each.sourceSubnetworkIpRangesToNat === 'LIST_OF_SUBNETWORKS',
        ) &&
          intersection(
            valuesAt(nat, 'subnetworks.name'),
            valuesAt(other, 'subnetworks.name'),
          ).length === 0,
        `The NAT ${nat.name} covers a subnetwork that ${other.name} already covers.`,
      );
    }
  }
}

export function admitForwardingRule(
  rule: Json,
  cloud: Cloud,
  path: string,
): void {
  const isInternal = rule.loadBalancingScheme === 'INTERNAL';
  demand(
    !(rule.ports && rule.portRange),
    'Only one of ports and portRange may be given.',
  );
  demand(
    isInternal
      ? rule.backendService && !rule.portRange
      : rule.target || rule.backendService,
    'An internal rule takes a backend service and ports, and an external one a target.',
  );
  demand(
    (rule.ports?.length ?? 0) <= 5,
    'A forwarding rule takes at most five ports.',
  );
  if (/^\d+$/.test(rule.portRange))
    rule.portRange = `${rule.portRange}-${rule.portRange}`;
  rule.IPAddress ??= allot(cloud, rule.subnetwork);
  if (!isIP(rule.IPAddress))
    rule.IPAddress = cloud.resources.get(
      pathOfLink(rule.IPAddress, path),
    ).address;
}

export function admitInstance(
  instance: Json,
  cloud: Cloud,
  path: string,
): void {
  demand(
    instance.machineType &&
      instance.disks?.length &&
      instance.networkInterfaces?.length,
    'An instance needs a machine type, a disk and a network interface.',
  );
  demand(
    scopeOf(pathOfLink(instance.machineType)) === scopeOf(path),
    'The machine type must be in the zone of the instance.',
  );
  for (const value of valuesAt(instance, 'metadata.items.value')) {
    demand(
      Buffer.byteLength(value) <= 262_144,
      'A metadata value holds at most 262144 bytes.',
    );
  }
  for (const email of valuesAt(instance, 'serviceAccounts.email')) {
    demand(
      isVisible(cloud, email),
      `The service account ${email} does not exist.`,
    );
  }
  for (const nic of instance.networkInterfaces) {
    demand(nic.subnetwork, 'A network in custom mode needs a subnetwork.');
    nic.network = cloud.resources.get(pathOfLink(nic.subnetwork)).network;
    nic.networkIP ??= allot(cloud, nic.subnetwork);
    for (const config of nic.accessConfigs ?? []) {
      config.natIP ??= allot(cloud);
      demand(
        isIP(config.natIP),
        `Invalid value for field 'natIP': '${config.natIP}'.`,
      );
    }
  }
}

export function admitBackendService(service: Json): void {
  demand(
    service.healthChecks?.length === 1,
    'A backend service takes one health check.',
  );
  const groups = valuesAt(service, 'backends.group');
  demand(new Set(groups).size === groups.length, 'A group is given twice.');
  for (const backend of service.backends ?? []) {
    backend.balancingMode ??= 'CONNECTION';
    demand(
      service.loadBalancingScheme !== 'INTERNAL' ||
        backend.balancingMode === 'CONNECTION',
      'An internal backend service balances by CONNECTION.',
    );
  }
}
