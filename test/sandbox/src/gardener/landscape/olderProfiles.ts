import type { CloudProfile } from '../types';
import {
  cloudProfile,
  containerd,
  inDays,
  machineType,
  openStackConfig,
} from './profileParts';

const flavors = [
  '2V:4:100',
  '2V:8:100',
  '2V:16:50',
  '4V:8:100',
  '4V:16:100',
  '4V:32:100',
  '8V:8:100',
  '8V:16:100',
  '8V:32:100',
  '16V:32:100',
  '16V:64:100',
];

export function olderProfiles(): CloudProfile[] {
  const image = { cri: containerd, architectures: ['amd64'] };
  return [
    cloudProfile('pluscloudopen-hire', {
      type: 'openstack',
      kubernetes: {
        versions: [
          { version: '1.31.4', classification: 'supported' },
          { version: '1.30.8', classification: 'supported' },
          {
            version: '1.30.5',
            classification: 'deprecated',
            expirationDate: inDays(120),
          },
          { version: '1.29.12', classification: 'supported' },
          {
            version: '1.28.15',
            classification: 'deprecated',
            expirationDate: inDays(150),
          },
          {
            version: '1.27.5',
            classification: 'deprecated',
            expirationDate: inDays(90),
          },
          {
            version: '1.26.15',
            classification: 'deprecated',
            expirationDate: inDays(-60),
          },
        ],
      },
      machineImages: [
        {
          name: 'ubuntu',
          updateStrategy: 'major',
          versions: [
            { ...image, version: '22.4.2', classification: 'supported' },
            {
              ...image,
              version: '20.4.0',
              classification: 'deprecated',
              expirationDate: inDays(-60),
            },
          ],
        },
      ],
      machineTypes: flavors.map(flavor => {
        const [cpu, memory] = flavor.split(':').map(part => parseInt(part, 10));
        return machineType(`SCS-${flavor}`, cpu, memory);
      }),
      regions: [{ name: 'RegionOne', zones: [{ name: 'nova' }] }],
      providerConfig: {
        ...openStackConfig,
        constraints: {
          floatingPools: [{ name: 'ext01' }],
          loadBalancerProviders: [{ name: 'amphora' }],
        },
      },
    }),
  ];
}
