import type { StepContext } from '../../provider';
import {
  makeMachines,
  removeSurplusMachines,
  surveyMachines,
} from '../../shared/openstack/machines';
import { readNodes } from '../../shared/workload';
import { checkEtcdKept } from '../plan/rules';
import type { Site } from '../Site';
import { layoutOf } from '../spec';
import { readApplied, secretNames } from '../stored';
import { wantedSpec } from './verify';

export async function addMachines(
  site: Site,
  step: StepContext,
): Promise<void> {
  const layout = layoutOf(step.plan.intent.name, await wantedSpec(site, step));
  // A retry is not planned again, and the last member may have gone since.
  const applied = await readApplied(step.secrets);
  if (applied) {
    const { found } = (await surveyMachines(site.cloud))(
      step.clusterId,
      layout,
      await step.readLedger(),
    );
    const [refusal] = checkEtcdKept(applied, found);
    if (refusal) throw new Error(refusal.message);
  }
  await makeMachines(site.cloud, step, layout, {
    keyName: site.config.ssh.keyPair,
    userData: site.userData(),
  });
}

/** A server that is still a node may be an etcd member, so it stays until RKE has dropped it. */
export async function trimMachines(
  site: Site,
  step: StepContext,
): Promise<void> {
  const layout = layoutOf(step.plan.intent.name, await wantedSpec(site, step));
  const { surplus } = (await surveyMachines(site.cloud))(
    step.clusterId,
    layout,
    await step.readLedger(),
  );
  if (surplus.length > 0) {
    const reading = await readNodes(
      (await step.secrets.get(secretNames.kubeconfig)) ?? '',
      { allowedServers: 'any', signal: step.signal },
    );
    if ('fault' in reading) {
      throw new Error(
        `No server was removed, because the nodes cannot be read. ${reading.fault}`,
      );
    }
    const joined = surplus
      .map(({ name }) => name)
      .filter(name => reading.nodes.some(node => node.name === name));
    if (joined.length > 0) {
      throw new Error(
        `No server was removed, because these are still nodes: ${joined.join(', ')}. Delete their Node objects, and retry.`,
      );
    }
  }
  await removeSurplusMachines(site.cloud, step, layout);
}
