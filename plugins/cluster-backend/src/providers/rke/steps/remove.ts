import type { ExistingServer } from '@slipway/plugin-cluster-common/internal';
import type { StepContext } from '../../provider';
import { type ManagedCluster, stateFileSecret } from '../../records';
import {
  type Machine,
  removeAllMachines,
  surveyMachines,
} from '../../shared/openstack/machines';
import { clusterFileOf } from '../clusterFile';
import type { Site } from '../Site';
import { layoutOf } from '../spec';
import {
  builtMark,
  isBuilt,
  noteStart,
  readApplied,
  secretNames,
} from '../stored';
import { heldByOthers, joinedIds } from './existingServers';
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
  const machines = await machinesToClean(site, step, cluster);
  const applied = await readApplied(secrets);
  const inherited = await secrets.get(secretNames.inherited);

  await step.log('Running rke remove.');
  const noteEnd = await noteStart(secrets, { requestId, phase: 'deleting' });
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
  // Only a server that stays, and that RKE may have touched, needs the cleaning.
  if (failure && isBuilt(cluster.made) && machines.some(({ pool }) => !pool)) {
    const message = `rke remove failed: ${failure}`;
    await noteEnd({ phase: 'failed', failure: message });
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

/** Those of the spec, and existing servers that a failed change brought in. Never another cluster's. */
async function machinesToClean(
  site: Site,
  step: StepContext,
  { id: clusterId, name, spec, made }: ManagedCluster,
): Promise<Machine[]> {
  const { machines } = layoutOf(name, spec);
  const named = machines.servers ?? [];
  const joined = joinedIds(made);
  const strays = (await site.cloud.nova.servers())
    .filter(({ id }) => joined.includes(id) && !named.some(it => it.id === id))
    .map((server): ExistingServer => ({
      id: server.id,
      name: server.name,
      // RKE cleans by role, and no record says how far the change got.
      roles: ['controlplane', 'etcd', 'worker'],
    }));
  const { found } = (await surveyMachines(site.cloud))(
    clusterId,
    {
      cluster: name,
      machines: { ...machines, servers: [...named, ...strays] },
    },
    made,
  );
  const taken = await heldByOthers(site, step);
  return found.filter(({ id, address }) => address && !taken.has(id));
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
