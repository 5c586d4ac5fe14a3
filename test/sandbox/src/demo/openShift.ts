import { startGcp } from '../gcp/startGcp';
import { startOpenShift } from '../openshift/startOpenShift';
import type { Demo } from './Demo';
import { gcpFaults, openShiftFaults, switchOf } from './faults';

/** Runs what the demo's OpenShift target names. */
export async function runOpenShift(demo: Demo): Promise<void> {
  // An install waits for some thirty operations in a row.
  const gcp = await startGcp({
    dataDir: demo.pathOf('sandbox-gcp'),
    operationMs: demo.operationMs / 30,
    pageSize: 20,
  });
  const openShift = await startOpenShift({
    gcp,
    folder: demo.pathOf('sandbox-openshift'),
    paceMs: Math.max(demo.operationMs / 15, 200),
  });
  const keyFile = 'sandbox-openshift/service-key.json';
  const hostKeyFile = 'sandbox-openshift/host-key.json';
  await demo.write(keyFile, JSON.stringify(gcp.keys.service));
  await demo.write(hostKeyFile, JSON.stringify(gcp.keys.host));
  await demo.write('sandbox-openshift/google.url', gcp.url);
  await demo.write(
    'sandbox-openshift/releases.json',
    JSON.stringify(openShift.config.releases),
  );
  demo.switches['sandbox-gcp'] = switchOf(gcp, gcpFaults);
  demo.switches['sandbox-openshift'] = switchOf(openShift, openShiftFaults);
}
