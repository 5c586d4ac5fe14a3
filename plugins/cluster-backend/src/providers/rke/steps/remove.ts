import type { StepContext } from '../../provider';
import { stateFileSecret } from '../../records';
import {
  removeAllMachines,
  surveyMachines,
} from '../../shared/openstack/machines';
import { clusterFileOf } from '../clusterFile';
import type { Site } from '../Site';
import { layoutOf } from '../spec';
import { builtMark, noteRun, readApplied, secretNames } from '../stored';
import { runRke } from './runRke';

export async function removeKubernetes(
  site: Site,
  step: StepContext,
): Promise<void> {
  const { plan, clusterId, requestId, secrets } = step;
  const { name } = plan.intent;
  site.assertWritable();
  const cluster = await site.records.find(name);
  if (cluster?.id !== clusterId || !(await secrets.get(secretNames.state))) {
    return;
  }
  const { spec } = cluster;
  const survey = await surveyMachines(site.cloud);
  const { found } = survey(clusterId, layoutOf(name, spec), cluster.made);
  const machines = found.filter(({ address }) => address);
  const applied = await readApplied(secrets);
  const inherited = await secrets.get(secretNames.inherited);

  await step.log('Running rke remove.');
  await noteRun(secrets, { requestId, phase: 'deleting' });
  const failure = await runRke(
    site,
    step,
    ['remove', '--force'],
    clusterFileOf({
      name,
      spec,
      machines,
      sshUser: site.config.ssh.user,
      applied,
      inherited: inherited && JSON.parse(inherited),
    }),
  );
  // Only a server that stays, and that was a node, needs the cleaning.
  if (failure && applied && machines.some(({ pool }) => !pool)) {
    const message = `rke remove failed: ${failure}`;
    await noteRun(secrets, { requestId, phase: 'failed', failure: message });
    throw new Error(message);
  }
  if (failure) {
    await step.log(
      'Carrying on without it, since no server that stays became a node.',
    );
  }
  await secrets.remove(secretNames.kubeconfig);
  await secrets.remove(secretNames.state);
}

export async function removeMachines(
  site: Site,
  step: StepContext,
): Promise<void> {
  site.assertWritable();
  await removeAllMachines(site.cloud, step);
  for (const name of [...Object.values(secretNames), stateFileSecret]) {
    await step.secrets.remove(name);
  }
  await step.forget(builtMark(step.plan.intent.name));
}
