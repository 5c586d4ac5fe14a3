import type { InstallConfig, OpenShiftSpec } from './spec';

/** What the installer takes where an install config is silent. */
export const openShiftDefaults = {
  replicas: 3,
  machineType: 'n2-standard-4',
  diskType: 'pd-ssd',
  diskSizeGB: 128,
  machineNetwork: '10.0.0.0/16',
  serviceNetwork: '172.30.0.0/16',
  clusterNetwork: '10.128.0.0/14',
  hostPrefix: 23,
} as const;

/** What the installer asks of each pool's machines. */
export const openShiftMinimums = {
  controlPlane: { cpus: 4, memoryMb: 15_360 },
  workers: { cpus: 2, memoryMb: 7680 },
  tooSlowForEtcd: 'pd-standard',
} as const;

export const openShiftDiskTypes: readonly string[] = [
  'pd-ssd',
  'pd-balanced',
  'pd-standard',
  'hyperdisk-balanced',
];

export interface OpenShiftPool {
  replicas: number;
  machineType: string;
  /** Empty until a plan has pinned them. */
  zones: string[];
  diskType: string;
  diskSizeGB: number;
  /** Network tags, besides the cluster's own. */
  tags: string[];
  secureBoot: boolean;
  onHostMaintenance: 'MIGRATE' | 'TERMINATE';
  /** As Compute Engine takes it for a disk. */
  diskEncryptionKey?: { kmsKeyName: string; kmsKeyServiceAccount?: string };
}

/**
 * A spec with the installer's defaults filled in. Text that is missing and has
 * no default is empty.
 */
export interface ResolvedOpenShiftSpec {
  release: string;
  /** Without a trailing dot. */
  baseDomain: string;
  publish: 'External' | 'Internal';
  projectID: string;
  networkProjectID: string;
  region: string;
  network: string;
  controlPlaneSubnet: string;
  computeSubnet: string;
  controlPlane: OpenShiftPool;
  workers: OpenShiftPool;
  machineNetworks: string[];
  serviceNetworks: string[];
  clusterNetworks: { cidr: string; hostPrefix?: number }[];
  labels: Record<string, string>;
  sourceRanges: { api: string[]; ingress: string[]; ssh: string[] };
}

export function resolveOpenShiftSpec(
  spec: OpenShiftSpec,
): ResolvedOpenShiftSpec {
  const { installConfig: config, sourceRanges } = spec;
  const gcp = config.platform?.gcp;
  const { machineNetwork, serviceNetwork, clusterNetwork } =
    config.networking ?? {};
  return {
    release: spec.release ?? '',
    baseDomain: (config.baseDomain ?? '').replace(/\.$/, ''),
    publish: config.publish ?? 'External',
    projectID: gcp?.projectID ?? '',
    networkProjectID: gcp?.networkProjectID ?? '',
    region: gcp?.region ?? '',
    network: gcp?.network ?? '',
    controlPlaneSubnet: gcp?.controlPlaneSubnet ?? '',
    computeSubnet: gcp?.computeSubnet ?? '',
    controlPlane: resolvePool(config, config.controlPlane),
    workers: resolvePool(config, config.compute?.[0]),
    machineNetworks: filled(machineNetwork)?.map(({ cidr }) => cidr ?? '') ?? [
      openShiftDefaults.machineNetwork,
    ],
    serviceNetworks: filled(serviceNetwork) ?? [
      openShiftDefaults.serviceNetwork,
    ],
    clusterNetworks: filled(clusterNetwork)?.map(({ cidr, hostPrefix }) => ({
      cidr: cidr ?? '',
      hostPrefix,
    })) ?? [
      {
        cidr: openShiftDefaults.clusterNetwork,
        hostPrefix: openShiftDefaults.hostPrefix,
      },
    ],
    labels: Object.fromEntries(
      (gcp?.userLabels ?? []).map(({ key, value }) => [key ?? '', value ?? '']),
    ),
    sourceRanges: {
      api: sourceRanges.api ?? [],
      ingress: sourceRanges.ingress ?? [],
      ssh: sourceRanges.ssh ?? [],
    },
  };
}

// To the installer, a zero, an empty text and an empty list all mean "not set".
function resolvePool(
  config: InstallConfig,
  pool: InstallConfig['controlPlane'],
): OpenShiftPool {
  const own = pool?.platform?.gcp;
  const shared = config.platform?.gcp?.defaultMachinePlatform;
  const { kmsKey, kmsKeyServiceAccount } =
    own?.osDisk?.encryptionKey ?? shared?.osDisk?.encryptionKey ?? {};
  const keyProject = kmsKey?.projectID || config.platform?.gcp?.projectID;
  const maintenance = own?.onHostMaintenance ?? shared?.onHostMaintenance;
  return {
    replicas: pool?.replicas ?? openShiftDefaults.replicas,
    machineType: own?.type || shared?.type || openShiftDefaults.machineType,
    zones: filled(own?.zones) ?? shared?.zones ?? [],
    diskType:
      own?.osDisk?.diskType ||
      shared?.osDisk?.diskType ||
      openShiftDefaults.diskType,
    diskSizeGB:
      own?.osDisk?.diskSizeGB ||
      shared?.osDisk?.diskSizeGB ||
      openShiftDefaults.diskSizeGB,
    tags: filled(own?.tags) ?? shared?.tags ?? [],
    secureBoot: (own?.secureBoot ?? shared?.secureBoot) === 'Enabled',
    onHostMaintenance: maintenance === 'Terminate' ? 'TERMINATE' : 'MIGRATE',
    ...(kmsKey && {
      diskEncryptionKey: {
        kmsKeyName: `projects/${keyProject}/locations/${kmsKey.location}/keyRings/${kmsKey.keyRing}/cryptoKeys/${kmsKey.name}`,
        ...(kmsKeyServiceAccount && { kmsKeyServiceAccount }),
      },
    }),
  };
}

function filled<Item>(list: Item[] | undefined): Item[] | undefined {
  return list?.length ? list : undefined;
}
