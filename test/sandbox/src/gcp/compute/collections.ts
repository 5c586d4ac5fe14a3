import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { intersection } from 'lodash';
import { type Cloud, lastPart, parentOf } from '../Cloud';
import { demand } from '../errors';
import { isVisible } from '../policies';
import type { Json } from '../types';
import { allot } from './addresses';
import { provided } from './catalog';
import { linkTo, pathOfLink, scopeOf, valuesAt } from './links';

export interface Collection {
  scopes: ('global' | 'regions' | 'zones')[];
  /** Fields that name another resource, which must exist and cannot be deleted meanwhile. */
  holds?: string[];
  /** Fields that name another resource, which must exist at first. */
  names?: string[];
  defaults?: Json;
  fingerprinted?: boolean;
  /** Refuses what Google would, and fills in what it would. */
  admit?(resource: Json, cloud: Cloud, path: string): void;
  /** What it takes of each quota. */
  uses?(resource: Json): Record<string, number>;
}

function admitFirewall(rule: Json): void {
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

function admitRouter(router: Json, { resources }: Cloud, path: string): void {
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

function admitForwardingRule(rule: Json, cloud: Cloud, path: string): void {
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

function admitInstance(instance: Json, cloud: Cloud, path: string): void {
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

function admitBackendService(service: Json): void {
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

function cpusOf({ machineType }: Json): Record<string, number> {
  const family = /^(n2|c3)-/.exec(lastPart(machineType))?.[1].toUpperCase();
  return {
    [family ? `${family}_CPUS` : 'CPUS']: provided(pathOfLink(machineType))
      ?.guestCpus,
  };
}

const probing = {
  checkIntervalSec: 5,
  timeoutSec: 5,
  healthyThreshold: 2,
  unhealthyThreshold: 2,
};

export const collections: Record<string, Collection> = {
  networks: { scopes: ['global'] },
  subnetworks: {
    scopes: ['regions'],
    holds: ['network'],
    defaults: { purpose: 'PRIVATE', stackType: 'IPV4_ONLY' },
    fingerprinted: true,
  },
  firewalls: {
    scopes: ['global'],
    holds: ['network'],
    defaults: {
      network: 'global/networks/default',
      direction: 'INGRESS',
      priority: 1000,
      disabled: false,
    },
    admit: admitFirewall,
    uses: () => ({ FIREWALLS: 1 }),
  },
  routers: {
    scopes: ['regions'],
    holds: ['network', 'nats.natIps', 'nats.subnetworks.name'],
    admit: admitRouter,
    uses: () => ({ ROUTERS: 1 }),
  },
  addresses: {
    scopes: ['regions'],
    holds: ['subnetwork'],
    defaults: { addressType: 'EXTERNAL', networkTier: 'PREMIUM' },
    admit(address, cloud) {
      demand(
        (address.addressType === 'INTERNAL') === Boolean(address.subnetwork),
        'An internal address, and no other, names a subnetwork.',
      );
      address.address ??= allot(cloud, address.subnetwork);
    },
    uses: ({ subnetwork }) => ({
      [subnetwork ? 'INTERNAL_ADDRESSES' : 'STATIC_ADDRESSES']: 1,
    }),
  },
  healthChecks: {
    scopes: ['global', 'regions'],
    defaults: probing,
    uses: () => ({ HEALTH_CHECKS: 1 }),
  },
  httpHealthChecks: {
    scopes: ['global'],
    defaults: { ...probing, port: 80, requestPath: '/' },
    uses: () => ({ HEALTH_CHECKS: 1 }),
  },
  instanceGroups: {
    scopes: ['zones'],
    holds: ['network'],
    uses: () => ({ INSTANCE_GROUPS: 1 }),
  },
  backendServices: {
    scopes: ['regions', 'global'],
    holds: ['healthChecks', 'backends.group', 'network'],
    defaults: {
      timeoutSec: 30,
      sessionAffinity: 'NONE',
      loadBalancingScheme: 'EXTERNAL',
    },
    fingerprinted: true,
    admit: admitBackendService,
    uses: () => ({ BACKEND_SERVICES: 1 }),
  },
  targetPools: {
    scopes: ['regions'],
    holds: ['healthChecks'],
    names: ['instances'],
    defaults: { sessionAffinity: 'NONE' },
    admit: ({ healthChecks = [] }) =>
      demand(
        healthChecks.length <= 1 &&
          healthChecks.every((link: string) =>
            link.includes('/httpHealthChecks/'),
          ),
        'A target pool takes one legacy HTTP health check.',
      ),
    uses: () => ({ TARGET_POOLS: 1 }),
  },
  forwardingRules: {
    scopes: ['regions'],
    holds: ['target', 'backendService', 'network', 'subnetwork'],
    defaults: {
      IPProtocol: 'TCP',
      loadBalancingScheme: 'EXTERNAL',
      networkTier: 'PREMIUM',
    },
    admit: admitForwardingRule,
    uses: ({ subnetwork }) => ({
      FORWARDING_RULES: 1,
      IN_USE_ADDRESSES: subnetwork ? 0 : 1,
    }),
  },
  images: {
    scopes: ['global'],
    names: ['sourceImage'],
    uses: () => ({ IMAGES: 1 }),
  },
  disks: {
    scopes: ['zones'],
    names: ['type', 'sourceImage'],
    defaults: { sizeGb: '500' },
    admit(disk, _, path) {
      disk.type ??= linkTo(`${scopeOf(path)}/diskTypes/pd-standard`);
    },
    uses: ({ type, sizeGb }) => ({
      [type.endsWith('pd-standard') ? 'DISKS_TOTAL_GB' : 'SSD_TOTAL_GB']:
        Number(sizeGb),
    }),
  },
  instances: {
    scopes: ['zones'],
    holds: ['networkInterfaces.subnetwork', 'disks.source'],
    names: [
      'machineType',
      'disks.initializeParams.sourceImage',
      'disks.initializeParams.diskType',
    ],
    admit: admitInstance,
    uses: instance => ({
      INSTANCES: 1,
      IN_USE_ADDRESSES: valuesAt(instance, 'networkInterfaces.accessConfigs')
        .length,
      ...cpusOf(instance),
    }),
  },
};
