import {
  type GcpStandIn,
  gcpWorld,
  startGcp,
  startOpenShift,
} from '@slipway/sandbox';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openShiftProvider } from '../../plugins/cluster-backend/src/providers/openshift';
import type { Connection } from '../../plugins/cluster-backend/src/providers/provider';
import type { TargetRecords } from '../../plugins/cluster-backend/src/providers/records';

export interface Target {
  gcp: GcpStandIn;
  connection: Connection;
  publicZone: { project: string; name: string };
  /** Of a public cluster with three workers. */
  spec: object;
  stop(): Promise<void>;
}

/** The provider, connected to stand-ins of its own. */
export async function startTarget(
  operationMs: number,
  records: TargetRecords,
): Promise<Target> {
  const folder = mkdtempSync(join(tmpdir(), 'slipway-bench-'));
  const gcp = await startGcp({ operationMs });
  const openShift = await startOpenShift({ gcp, folder, paceMs: 10 });
  const keyFile = join(folder, 'key.json');
  writeFileSync(keyFile, JSON.stringify(gcp.keys.both));

  const { serviceProject, hostProject, region, publicZone } = gcpWorld;
  const config = openShiftProvider.configSchema.parse({
    google: { serviceProject, hostProject, keyFile, endpoints: gcp.url },
    regions: [region],
    publicZone: { name: publicZone.name },
    ...openShift.config,
  });
  const everywhere = ['0.0.0.0/0'];
  return {
    gcp,
    publicZone: { project: serviceProject, name: publicZone.name },
    connection: openShiftProvider.connect(config, {
      readOnly: false,
      allowedServers: [],
      records,
    }),
    spec: {
      release: config.releases[0].version,
      installConfig: {
        apiVersion: 'v1',
        baseDomain: publicZone.domain,
        credentialsMode: 'Passthrough',
        compute: [{ name: 'worker', replicas: 3 }],
        platform: {
          gcp: {
            projectID: serviceProject,
            networkProjectID: hostProject,
            region,
            network: gcpWorld.network,
            controlPlaneSubnet: gcpWorld.controlPlaneSubnet.name,
            computeSubnet: gcpWorld.computeSubnet.name,
          },
        },
      },
      sourceRanges: {
        api: everywhere,
        ingress: everywhere,
        ssh: ['198.51.100.0/24'],
      },
    },
    async stop() {
      await openShift.stop();
      await gcp.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
