import { type Cloud, lastPart } from '../Cloud';
import { demand } from '../errors';
import type { Json } from '../types';
import { allot } from './addresses';
import {
  admitBackendService,
  admitFirewall,
  admitForwardingRule,
  admitInstance,
  admitRouter,
} from './admission';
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
    scopes: ['zones', 'regions'],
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
