import {
  coreApiVersion,
  type CloudProfile,
  type MachineType,
  type NamespacedCloudProfile,
  type OfferedVersion,
  type ProfileSpec,
} from '../types';
import {
  cloudProfile,
  containerd,
  inDays,
  machineType,
  openStackConfig,
} from './profileParts';

/** `stages` gives the day on which each classification starts, counted from today. */
function staged(
  version: string,
  stages: Record<string, number>,
): OfferedVersion {
  return {
    version,
    lifecycle: Object.entries(stages).map(([classification, day]) => ({
      classification,
      startTime: inDays(day),
    })),
  };
}

function kubernetes(): ProfileSpec['kubernetes'] {
  return {
    versions: [
      staged('1.36.2', { preview: 30 }),
      staged('1.36.1', { preview: -20, supported: 60 }),
      staged('1.35.4', { preview: -120, supported: -60 }),
      staged('1.34.7', { supported: -150 }),
      staged('1.33.11', { supported: -200 }),
      staged('1.33.5', { supported: -300, deprecated: -200, expired: -30 }),
      staged('1.32.13', { supported: -300, deprecated: -40, expired: 120 }),
      staged('1.32.0', { supported: -500, deprecated: -300, expired: 90 }),
    ],
  };
}

function flavor(
  name: string,
  cpu: number,
  memoryGi: number,
  architecture: string = 'amd64',
): MachineType {
  return machineType(name, cpu, memoryGi, {
    capabilities: { architecture: [architecture] },
  });
}

function openStack(): ProfileSpec {
  const [amd64, arm64] = [
    { architecture: ['amd64'] },
    { architecture: ['arm64'] },
  ];
  return {
    type: 'openstack',
    kubernetes: kubernetes(),
    machineCapabilities: [{ name: 'architecture', values: ['amd64', 'arm64'] }],
    machineImages: [
      {
        name: 'gardenlinux',
        updateStrategy: 'minor',
        versions: [
          {
            ...staged('2150.1.0', { preview: -10 }),
            cri: containerd,
            capabilityFlavors: [amd64, arm64],
          },
          {
            ...staged('1877.5.0', { supported: -100 }),
            cri: containerd,
            capabilityFlavors: [amd64, arm64],
          },
          {
            ...staged('1592.9.0', {
              supported: -400,
              deprecated: -100,
              expired: 90,
            }),
            cri: containerd,
            capabilityFlavors: [amd64],
          },
        ],
      },
      {
        name: 'ubuntu',
        updateStrategy: 'patch',
        versions: [
          {
            ...staged('24.4.1', { supported: -200 }),
            cri: containerd,
            capabilityFlavors: [amd64],
          },
        ],
      },
    ],
    machineTypes: [
      flavor('SCS-2V-4', 2, 4),
      flavor('SCS-2V-8', 2, 8),
      flavor('SCS-4V-16', 4, 16),
      flavor('SCS-8V-32', 8, 32),
      flavor('SCS-32V-64', 32, 64),
      flavor('SCS-4V-16-arm', 4, 16, 'arm64'),
      { ...flavor('SCS-1V-2', 1, 2), usable: false },
    ],
    volumeTypes: [
      { name: 'standard', class: 'standard', usable: true, minSize: '20Gi' },
      { name: 'ssd', class: 'premium', usable: true, minSize: '30Gi' },
    ],
    regions: [
      {
        name: 'prod1',
        zones: [
          { name: 'az1' },
          { name: 'az2' },
          {
            name: 'az3',
            unavailableMachineTypes: ['SCS-32V-64'],
            unavailableVolumeTypes: ['ssd'],
          },
        ],
      },
      { name: 'prod2', zones: [{ name: 'az1' }] },
    ],
    limits: { maxNodesTotal: 200 },
    providerConfig: {
      ...openStackConfig,
      constraints: {
        floatingPools: [
          { name: 'ext01' },
          { name: 'public-*', region: 'prod2' },
        ],
        loadBalancerProviders: [
          { name: 'amphora' },
          { name: 'ovn' },
          { name: 'ovn', region: 'prod2' },
        ],
      },
    },
  };
}

function publicCloud(
  type: string,
  region: string,
  zones: string[],
  machineTypes: MachineType[],
  volumeTypes: string[],
): CloudProfile {
  return cloudProfile(type, {
    type,
    kubernetes: kubernetes(),
    machineImages: [
      {
        name: 'gardenlinux',
        updateStrategy: 'minor',
        versions: [
          {
            version: '1877.5.0',
            classification: 'supported',
            cri: containerd,
            architectures: ['amd64', 'arm64'],
          },
        ],
      },
    ],
    machineTypes,
    volumeTypes: volumeTypes.map(name => ({
      name,
      class: 'standard',
      usable: true,
    })),
    regions: [{ name: region, zones: zones.map(name => ({ name })) }],
  });
}

export function newerProfiles(
  namespace: string,
): Array<CloudProfile | NamespacedCloudProfile> {
  const parent = openStack();
  const machineTypes = [flavor('SCS-16V-128', 16, 128)];
  return [
    cloudProfile('openstack', parent),
    publicCloud(
      'aws',
      'eu-central-1',
      ['eu-central-1a', 'eu-central-1b', 'eu-central-1c'],
      [machineType('m5.large', 2, 8), machineType('m5.xlarge', 4, 16)],
      ['gp2', 'gp3'],
    ),
    publicCloud(
      'azure',
      'westeurope',
      ['1', '2', '3'],
      [
        machineType('Standard_D2_v3', 2, 8),
        machineType('Standard_D4_v3', 4, 16),
      ],
      ['Standard_LRS', 'StandardSSD_LRS'],
    ),
    publicCloud(
      'gcp',
      'europe-west1',
      ['europe-west1-b', 'europe-west1-c', 'europe-west1-d'],
      [
        machineType('n1-standard-2', 2, 7.5),
        machineType('n2-standard-4', 4, 16),
      ],
      ['pd-standard', 'pd-balanced'],
    ),
    {
      apiVersion: coreApiVersion,
      kind: 'NamespacedCloudProfile',
      metadata: { name: 'openstack-large', namespace },
      spec: {
        parent: { kind: 'CloudProfile', name: 'openstack' },
        machineTypes,
      },
      status: {
        cloudProfileSpec: {
          ...parent,
          machineTypes: [...parent.machineTypes, ...machineTypes],
        },
      },
    },
  ];
}
