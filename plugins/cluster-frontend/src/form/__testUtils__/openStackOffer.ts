import type { OpenStackOptions } from '@slipway/plugin-cluster-common/internal';

const subnet = (name: string, cidr: string) => ({
  id: `${name}-id`,
  name,
  cidr,
  network: { id: `${name}-net-id`, name: `${name}-net` },
});

const flavor = (name: string, cpus: number, diskGiB: number) => ({
  id: `${name}-id`,
  name,
  cpus,
  memoryGiB: cpus * 2,
  diskGiB,
});

const folder = (name: string, workers: number) => ({
  name,
  machines: [
    { name: 'cfg01', role: 'salt-master' },
    ...[1, 2, 3].map(n => ({ name: `ctl0${n}`, role: 'controlplane' })),
    ...Array.from({ length: workers }, (_, n) => ({
      name: `cmp0${n + 1}`,
      role: 'worker',
    })),
  ],
});

export const offer: OpenStackOptions = {
  project: 'shop',
  subnets: [subnet('island', '10.1.0.0/24'), subnet('routed', '10.2.0.0/24')],
  externalNetworks: [
    { id: 'other-id', name: 'other' },
    { id: 'public-id', name: 'public' },
  ],
  routers: [
    { id: 'inner-id', name: 'inner', subnetIds: ['island-id'] },
    {
      id: 'edge-id',
      name: 'edge',
      externalNetworkId: 'public-id',
      subnetIds: ['routed-id'],
    },
  ],
  flavors: [flavor('tiny', 1, 10), flavor('bare', 2, 0), flavor('fair', 2, 40)],
  images: [
    { id: 'alma-id', name: 'alma' },
    { id: 'jammy-id', name: 'ubuntu-22.04' },
  ],
  servers: [
    {
      id: 'spare-id',
      name: 'spare',
      status: 'ACTIVE',
      addresses: ['10.2.0.9'],
    },
  ],
  versions: [
    'v1.32.1-rancher1-1',
    'v1.31.5-rancher1-1',
    'v1.30.10-rancher1-1',
    'v1.30.9-rancher1-1',
    'v1.25.16-rancher2-3',
  ],
  folders: [folder('lab', 2), folder('works', 4)],
};
