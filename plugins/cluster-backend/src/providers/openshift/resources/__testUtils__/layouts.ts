import { resolveOpenShiftSpec } from '@slipway/plugin-cluster-common/internal';
import { gcpWorld } from '@slipway/sandbox';
import type { Layout } from '../layout';

export function layoutFor(
  name: string,
  {
    workers = 3,
    ...changes
  }: Partial<Omit<Layout, 'workers'>> & { workers?: number } = {},
): Layout {
  const spec = resolveOpenShiftSpec({
    installConfig: {
      baseDomain: gcpWorld.publicZone.domain,
      compute: [{ replicas: workers }],
      platform: {
        gcp: {
          projectID: gcpWorld.serviceProject,
          networkProjectID: gcpWorld.hostProject,
          region: gcpWorld.region,
          network: gcpWorld.network,
          controlPlaneSubnet: gcpWorld.controlPlaneSubnet.name,
          computeSubnet: gcpWorld.computeSubnet.name,
          defaultMachinePlatform: { zones: gcpWorld.zones.slice(0, 3) },
        },
      },
    },
    sourceRanges: {
      api: ['198.51.100.0/24'],
      ingress: ['0.0.0.0/0'],
      ssh: ['198.51.100.8/32'],
    },
  });
  return {
    ...spec,
    name,
    infraId: `${name}-x7k2p`,
    publicZone: {
      project: gcpWorld.serviceProject,
      name: gcpWorld.publicZone.name,
    },
    ...changes,
  };
}
