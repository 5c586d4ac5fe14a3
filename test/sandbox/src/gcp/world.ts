/** The names that the stand-in is seeded with. */
export const gcpWorld = {
  serviceProject: 'sandbox-clusters',
  hostProject: 'sandbox-network',
  region: 'us-central1',
  zones: ['us-central1-a', 'us-central1-b', 'us-central1-c', 'us-central1-f'],
  network: 'shared-vpc',
  /** Holds both subnets. No NAT covers them. */
  machineNetwork: '10.0.0.0/16',
  controlPlaneSubnet: { name: 'control-plane', cidr: '10.0.0.0/19' },
  computeSubnet: { name: 'compute', cidr: '10.0.32.0/19' },
  /** In the service project. */
  publicZone: { name: 'public', domain: 'gcp.example.com' },
  /** Any image name in this project that starts with `rhcos-` exists. */
  imageProject: 'rhcos-cloud',
  /** Off in the service project until somebody enables them. */
  disabledApis: ['iamcredentials.googleapis.com'],
} as const;
