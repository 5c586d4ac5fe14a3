import { startPuppet } from '../puppet/startPuppet';
import type { Demo } from './Demo';
import { gitFaults, puppetFaults, switchOf } from './faults';

/** Runs what the demo's Puppet target names. */
export async function runPuppet(demo: Demo): Promise<void> {
  const puppet = await startPuppet({
    folder: demo.pathOf('sandbox-puppet'),
    addresses: 20,
  });
  const { git, controlPlaneUrls } = puppet;
  await demo.write('sandbox-puppet/control.url', git.configOf('control').url);
  await demo.write(
    'sandbox-puppet/addresses.json',
    JSON.stringify(controlPlaneUrls),
  );
  demo.switches['sandbox-puppet'] = switchOf(puppet, puppetFaults);
  demo.switches['sandbox-puppet-git'] = switchOf(git, gitFaults);
  puppet.follow(Math.max(demo.operationMs / 5, 500));
}
