import type { Plan } from '@slipway/plugin-cluster-common';
import { gcpWorld, startGcp, startOpenShift } from '@slipway/sandbox';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryRecords } from '../../../shared/__testUtils__/memoryRecords';

const zones = { gcp: { zones: [gcpWorld.zones[0]] } };

export const installConfig = {
  baseDomain: gcpWorld.publicZone.domain,
  credentialsMode: 'Passthrough',
  controlPlane: { name: 'master', replicas: 3, platform: zones },
  compute: [{ name: 'worker', replicas: 2, platform: zones }],
  platform: {
    gcp: {
      projectID: gcpWorld.serviceProject,
      networkProjectID: gcpWorld.hostProject,
      region: gcpWorld.region,
      network: gcpWorld.network,
      controlPlaneSubnet: gcpWorld.controlPlaneSubnet.name,
      computeSubnet: gcpWorld.computeSubnet.name,
    },
  },
};

/** The stand-ins for Google Cloud and the installer, without a provider around them. */
export async function startInstaller() {
  const folder = mkdtempSync(join(tmpdir(), 'slipway-installer-'));
  const gcp = await startGcp();
  const openShift = await startOpenShift({ gcp, folder, paceMs: 10 });
  const { releases, pullSecretFile } = openShift.config;
  const records = memoryRecords();
  return {
    folder,
    gcp,
    openShift,
    records,
    setup: {
      binary: releases[0].binary,
      pullSecret: readFileSync(pullSecretFile, 'utf8'),
      key: JSON.stringify(gcp.keys.both),
    },
    order: { name: 'lab', release: releases[0].version, installConfig },
    begin: () =>
      records.begin({ intent: { operation: 'create', name: 'lab' } } as Plan),
    async stop() {
      await openShift.stop();
      await gcp.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
