import type { GardenerOptions } from '@slipway/plugin-cluster-common/internal';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import type { Profile } from '../gardener/shoot';

/** The template as it ships. */
export const templateOf = (provider: string) =>
  parse(
    readFileSync(
      resolve(__dirname, `../../../../../templates/${provider}/create.yaml`),
      'utf8',
    ),
  );

export const template = templateOf('gardener');

const zone = (name: string, unavailableMachineTypes: string[] = []) => ({
  name,
  unavailableMachineTypes,
  unavailableVolumeTypes: [],
});
const image = (
  version: string,
  classification: 'preview' | 'supported',
  architectures = ['amd64'],
) => ({ version, classification, architectures, cris: ['containerd'] });

export const northProfile: Profile = {
  kind: 'CloudProfile',
  name: 'north-cloud',
  type: 'openstack',
  versions: [
    { version: '1.32.0', classification: 'preview' },
    { version: '1.31.4', classification: 'supported' },
    {
      version: '1.30.9',
      classification: 'deprecated',
      expiresAt: '2031-01-31T23:59:59Z',
    },
  ],
  machineTypes: [
    { name: 'tiny', cpus: 1, memoryGiB: 2, architecture: 'amd64' },
    { name: 'small-arm', cpus: 2, memoryGiB: 4, architecture: 'arm64' },
    { name: 'small', cpus: 2, memoryGiB: 4, architecture: 'amd64' },
    { name: 'large', cpus: 8, memoryGiB: 32, architecture: 'amd64' },
  ],
  images: [
    { name: 'armos', versions: [image('1.0.0', 'supported', ['arm64'])] },
    {
      name: 'linux',
      versions: [image('9.0.0', 'preview'), image('8.2.0', 'supported')],
    },
  ],
  volumeTypes: ['fast'],
  regions: [
    {
      name: 'north-1',
      zones: [zone('n-a', ['small']), zone('n-b'), zone('n-c')],
      floatingPools: ['public'],
      loadBalancerProviders: ['ovn'],
    },
    {
      name: 'north-2',
      zones: [zone('m-a')],
      floatingPools: ['fip-*', 'fip-1'],
      loadBalancerProviders: ['amphora'],
    },
  ],
};

export const north: GardenerOptions = {
  project: 'north',
  maxNameLength: 16,
  profiles: [
    { ...northProfile, name: 'other-cloud', type: 'aws' },
    northProfile,
  ],
  bindings: [
    { kind: 'SecretBinding', name: 'old-account', types: [] },
    { kind: 'CredentialsBinding', name: 'aws-account', types: ['aws'] },
    { kind: 'CredentialsBinding', name: 'account', types: ['openstack'] },
  ],
};

export const south: GardenerOptions = {
  project: 'south-end',
  maxNameLength: 12,
  profiles: [
    {
      ...northProfile,
      name: 'south-cloud',
      versions: [{ version: '1.35.1', classification: 'supported' }],
      machineTypes: [
        { name: 'medium', cpus: 4, memoryGiB: 8, architecture: 'amd64' },
      ],
      regions: [
        {
          name: 'south-1',
          zones: [zone('s-a')],
          floatingPools: ['outside'],
          loadBalancerProviders: ['ovn'],
        },
      ],
    },
  ],
  bindings: [
    { kind: 'CredentialsBinding', name: 'south-account', types: ['openstack'] },
  ],
};

/** Full of what a careless form would tidy, sort or drop. */
export const ownShoot = {
  metadata: { annotations: { 'example.com/note': '${{ 6 * 7 }}' } },
  spec: {
    cloudProfileName: 'north-cloud',
    secretBindingName: 'old-account',
    region: 'north-1',
    kubernetes: { version: '1.30', kubelet: {} },
    provider: {
      type: 'openstack',
      workers: [
        {
          name: 'own',
          minimum: -1,
          maxSurge: '25%',
          machine: { type: 'retired' },
          zones: ['n-c', 'gone', 'n-b'],
          labels: { empty: '' },
        },
      ],
    },
    maintenance: { timeWindow: { begin: '011500+0545', end: '023000+0200' } },
    hibernation: {
      schedules: [{ start: '00 17 * * 1,2', location: 'Etc/GMT-1' }],
    },
    addons: null,
    extensions: [],
  },
};
