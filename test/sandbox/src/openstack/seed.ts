export const defaults = { buildMs: 20, pageSize: 5, tokenMs: 3_600_000 };

export const region = 'RegionOne';
export const projectName = 'platform';

export const passwords = {
  slipway: 'slipway-stand-in',
  clusters: 'stand#in; "quoted" \\ ${pass}',
  plain: 'plain-stand-in',
  'stand-ins': 'stand-ins-own',
  admin: 'admin-stand-in',
};

export const flavors = [
  { id: '1', name: 'm1.tiny', vcpus: 1, ram: 512, disk: 1 },
  { id: '2', name: 'm1.small', vcpus: 1, ram: 2048, disk: 20 },
  { id: '3', name: 'm1.medium', vcpus: 2, ram: 4096, disk: 40 },
  { id: '4', name: 'm1.large', vcpus: 4, ram: 8192, disk: 80 },
  { id: '5', name: 'm1.xlarge', vcpus: 8, ram: 16384, disk: 160 },
  { id: '6', name: 'v1.diskless', vcpus: 4, ram: 8192, disk: 0 },
];

export const images = [
  { name: 'ubuntu-22.04', min_disk: 10, min_ram: 1024, status: 'active' },
  { name: 'ubuntu-24.04', min_disk: 10, min_ram: 1024, status: 'active' },
  { name: 'ubuntu-16.04', min_disk: 10, min_ram: 1024, status: 'active' },
  { name: 'rocky-9', min_disk: 50, min_ram: 4096, status: 'active' },
  { name: 'nightly', min_disk: 0, min_ram: 0, status: 'active' },
  { name: 'nightly', min_disk: 0, min_ram: 0, status: 'active' },
  { name: 'centos-7', min_disk: 10, min_ram: 512, status: 'deactivated' },
].map((image, index) => ({
  id: `5f1a7c0e-3b52-4d86-9a41-00000000000${index + 1}`,
  ...image,
}));

export const zones = ['nova', 'zone-b'];

/** The key pair that the user `slipway` has. */
export const keyPairName = 'slipway';

export const existingServers = [
  { name: 'spare-1' },
  { name: 'spare-2' },
  { name: 'spare-3' },
  { name: 'spare-10' },
  { name: 'twin' },
  { name: 'twin' },
  { name: 'Legacy-DB' },
  { name: 'off-grid', network: 'isolated' },
];

export const quotas = {
  compute: { instances: 200, cores: 800, ram: 1_638_400 },
  network: {
    port: 500,
    floatingip: 200,
    security_group: 100,
    security_group_rule: 1000,
  },
};

/** Where each stand-in is served, as the catalog has it. Only some have their version in it. */
export const catalogPaths = {
  identity: { name: 'keystone', path: '/identity/v3' },
  network: { name: 'neutron', path: '/networking' },
  compute: { name: 'nova', path: '/compute/v2.1' },
  image: { name: 'glance', path: '/image' },
};
