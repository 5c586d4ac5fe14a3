import { groupBy, mapValues, sumBy, uniq } from 'lodash';
import { isIn, type Collection, type ComputeRow, type Row } from './rows';

export interface QuotaNeed {
  project: string;
  /** As in the `quotas` of a region or, for what is global, of the project. */
  metric: string;
  amount: number;
}

const countedAs: Partial<Record<Collection, string>> = {
  backendServices: 'BACKEND_SERVICES',
  firewalls: 'FIREWALLS',
  forwardingRules: 'FORWARDING_RULES',
  healthChecks: 'HEALTH_CHECKS',
  httpHealthChecks: 'HEALTH_CHECKS',
  images: 'IMAGES',
  instanceGroups: 'INSTANCE_GROUPS',
  instances: 'INSTANCES',
  routers: 'ROUTERS',
  targetPools: 'TARGET_POOLS',
};

/** Other families have a metric of their own, such as `N2_CPUS`. */
const familiesInCpus = ['e2', 'f1', 'g1', 'n1', 'custom'];

/** At the peak, while the bootstrap machine is there too. */
export function quotaOf(
  rows: Row[],
  cpusOf: (machineType: string) => number,
): QuotaNeed[] {
  const needs = rows.flatMap(row =>
    row.kind === 'compute'
      ? Object.entries(metricsOf(row, cpusOf)).map(([metric, amount]) => ({
          project: row.project,
          metric,
          amount,
        }))
      : [],
  );
  return Object.values(
    groupBy(needs, ({ project, metric }) => `${project} ${metric}`),
  ).map(same => ({ ...same[0], amount: sumBy(same, 'amount') }));
}

function metricsOf(
  { collection, body, machine }: ComputeRow,
  cpusOf: (machineType: string) => number,
): Record<string, number> {
  if (collection === 'addresses') {
    return body.addressType === 'INTERNAL'
      ? { INTERNAL_ADDRESSES: 1 }
      : { STATIC_ADDRESSES: 1, IN_USE_ADDRESSES: 1 };
  }
  const metric = countedAs[collection];
  const metrics = metric ? { [metric]: 1 } : {};
  if (!machine) return metrics;

  const { machineType, diskType, diskSizeGB } = machine.pool;
  const [family] = machineType.split('-');
  const cpus = familiesInCpus.includes(family)
    ? 'CPUS'
    : `${family.toUpperCase()}_CPUS`;
  metrics[cpus] = cpusOf(machineType);
  if (diskType === 'pd-standard') metrics.DISKS_TOTAL_GB = diskSizeGB;
  if (['pd-ssd', 'pd-balanced'].includes(diskType)) {
    metrics.SSD_TOTAL_GB = diskSizeGB;
  }
  return metrics;
}

/** Verbs besides `create`, `get` and `delete`, by the resource's name in IAM. */
const computeRights: Record<Collection, Record<string, string[]>> = {
  addresses: { addresses: ['use'] },
  backendServices: { regionBackendServices: ['list', 'update', 'use'] },
  disks: {},
  firewalls: { firewalls: ['list'] },
  forwardingRules: { forwardingRules: ['list'] },
  healthChecks: { healthChecks: ['useReadOnly'] },
  httpHealthChecks: { httpHealthChecks: ['useReadOnly'] },
  images: { images: ['useReadOnly'] },
  instanceGroups: { instanceGroups: ['list', 'update', 'use'] },
  instances: {
    instances: [
      'list',
      'setLabels',
      'setMetadata',
      'setServiceAccount',
      'setTags',
      'stop',
      'use',
    ],
    disks: ['list', 'setLabels'],
  },
  routers: { routers: ['list'] },
  targetPools: {
    targetPools: ['addInstance', 'list', 'removeInstance', 'use'],
  },
};

/** For the load balancers that a cluster makes itself, whichever kind Slipway made for it. */
const sweepRights = [
  'compute.regions.get',
  'compute.httpHealthChecks.get',
  'compute.httpHealthChecks.delete',
  'compute.targetPools.get',
  'compute.targetPools.list',
  'compute.targetPools.delete',
];

/** By project: what it takes to make these rows, and to remove them again. */
export function permissionsOf(rows: Row[]): Record<string, string[]> {
  const needs = rows.flatMap(row =>
    rightsOf(row).map(permission => ({ project: row.project, permission })),
  );
  // Machines draw on the host project's subnets, and on a NAT that must be found first.
  // A teardown looks there for NAT addresses, whoever made the NAT.
  for (const { body, machine, project: own } of rows.filter(
    isIn('instances'),
  )) {
    const [{ subnetwork }] = body.networkInterfaces as { subnetwork: string }[];
    const [, project] = subnetwork.split('/');
    const permissions = [
      'compute.subnetworks.use',
      'compute.routers.list',
      'compute.addresses.get',
    ];
    if (machine?.address) permissions.push('compute.subnetworks.useExternalIp');
    needs.push(
      ...permissions.map(permission => ({ project, permission })),
      ...sweepRights.map(permission => ({ project: own, permission })),
    );
  }
  return mapValues(groupBy(needs, 'project'), own =>
    uniq(own.map(({ permission }) => permission)).sort(),
  );
}

function rightsOf(row: Row): string[] {
  switch (row.kind) {
    case 'compute':
      return [
        ...Object.entries(computeRights[row.collection]).flatMap(
          ([resource, verbs]) => managing(`compute.${resource}`, ...verbs),
        ),
        `compute.${operationsOf(row)}.get`,
        ...(isIn('firewalls', 'routers')(row)
          ? ['compute.networks.updatePolicy']
          : []),
        ...(row.body.addressType === 'INTERNAL'
          ? ['createInternal', 'deleteInternal', 'useInternal'].map(
              verb => `compute.addresses.${verb}`,
            )
          : []),
        ...(row.body.serviceAccounts ? ['iam.serviceAccounts.actAs'] : []),
      ];
    case 'zone':
      return [
        ...managing('dns.managedZones'),
        'dns.networks.bindPrivateDNSZone',
      ];
    case 'record':
      return [
        'dns.changes.create',
        'dns.changes.get',
        'dns.resourceRecordSets.create',
        'dns.resourceRecordSets.delete',
        'dns.resourceRecordSets.list',
      ];
    case 'account':
      return managing('iam.serviceAccounts');
    case 'grants':
      return ['getIamPolicy', 'setIamPolicy'].map(
        verb =>
          `${row.subnet ? 'compute.subnetworks' : 'resourcemanager.projects'}.${verb}`,
      );
    case 'bucket':
      return [
        ...managing('storage.buckets', 'list'),
        ...managing('storage.objects', 'list'),
      ];
    default:
      return [];
  }
}

function managing(resource: string, ...more: string[]): string[] {
  return ['create', 'get', 'delete', ...more].map(
    verb => `${resource}.${verb}`,
  );
}

function operationsOf({ path }: ComputeRow): string {
  if (path.includes('/global/')) return 'globalOperations';
  return path.includes('/zones/') ? 'zoneOperations' : 'regionOperations';
}
