import { readSpec } from '../plan/readSpec';
import { review } from '../plan/review';
import type { Surroundings } from '../plan/surroundings';
import { type Profile, profileObjectSchema } from '../profile/schema';
import { edited, openShoot } from './shoots';

const past = '2030-01-01T00:00:00Z';
export const now = new Date('2030-06-01T00:00:00Z');
const future = '2031-01-01T00:00:00Z';

const spec = {
  type: 'openstack',
  kubernetes: {
    versions: [
      {
        version: '1.36.1',
        lifecycle: [{ classification: 'preview', startTime: future }],
      },
      { version: '1.36.0', classification: 'preview' },
      {
        version: '1.35.2',
        lifecycle: [
          { classification: 'preview' },
          { classification: 'supported', startTime: past },
        ],
      },
      { version: '1.34.1' },
      { version: '1.33.9' },
      { version: '1.33.10' },
      {
        version: '1.32.4',
        classification: 'deprecated',
        expirationDate: future,
      },
      { version: '1.31.0', classification: 'supported', expirationDate: past },
    ],
  },
  machineCapabilities: [
    { name: 'architecture', values: ['amd64', 'arm64'] },
    { name: 'host', values: ['virtual', 'metal'] },
  ],
  machineTypes: [
    { name: 'small' },
    { name: 'large' },
    { name: 'retired', usable: false },
    { name: 'arm', capabilities: { architecture: ['arm64'] } },
    { name: 'metal', capabilities: { host: ['metal'] } },
  ],
  machineImages: [
    {
      name: 'ubuntu',
      versions: [
        {
          version: '26.4.0',
          classification: 'preview',
          kubeletVersionConstraint: '>= 1.34',
        },
        {
          version: '24.4.1',
          capabilityFlavors: [{ architecture: ['amd64'], host: ['virtual'] }],
        },
        { version: '20.4.0', expirationDate: past },
      ],
    },
    { name: 'flatcar', versions: [{ version: '4.1.0' }] },
  ],
  volumeTypes: [{ name: 'ssd', minSize: '30Gi' }, { name: 'hdd' }],
  regions: [
    {
      name: 'north',
      zones: [
        { name: 'a' },
        {
          name: 'b',
          unavailableMachineTypes: ['large'],
          unavailableVolumeTypes: ['ssd'],
        },
      ],
    },
    { name: 'south', zones: [{ name: 'a' }] },
  ],
  limits: { maxNodesTotal: 50 },
  providerConfig: {
    constraints: {
      floatingPools: [{ name: 'ext01' }, { name: 'pub-*', region: 'south' }],
      loadBalancerProviders: [
        { name: 'amphora' },
        { name: 'ovn', region: 'south' },
      ],
    },
  },
};

const profile: Profile = {
  kind: 'CloudProfile',
  name: 'openstack',
  ...profileObjectSchema.parse({ spec }).spec,
};

export const surroundings: Surroundings = {
  namespace: 'garden-demo',
  projectName: 'demo',
  profile,
  bindings: {
    CredentialsBinding: [
      { kind: 'CredentialsBinding', name: 'cloud', types: ['openstack'] },
      { kind: 'CredentialsBinding', name: 'amazon', types: ['aws'] },
    ],
    SecretBinding: [{ kind: 'SecretBinding', name: 'legacy', types: [] }],
  },
};

/** Reviews an edit of a valid Shoot against a profile with one of everything. */
export function reviewEdits(edits: object, name = 'web') {
  const read = readSpec(edited(openShoot, edits));
  return {
    unmodelled: read.unmodelled,
    ...review(name, read, surroundings, now),
  };
}
