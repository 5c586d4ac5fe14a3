import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { type Difference, valueAt } from '@slipway/plugin-cluster-common';
import type { RancherSpec } from '@slipway/plugin-cluster-common/internal';
import { differenceBy, isEqual, isMatch } from 'lodash';
import type { StepContext } from '../../provider';
import { canSet, differencesIn, withChanges } from '../../shared/differences';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import { listOf } from '../../shared/suggest';
import { editCluster, poolsNeedingConfig } from '../edit';
import { accountFields, configManifest } from '../manifests';
import { type Cluster, readCluster } from '../objects';
import { checkServerNames } from '../plan/rules';
import { cloudProviderUnmanaged, ownSecretsOf } from '../secrets';
import type { Site, Surroundings } from '../Site';
import { specOf, storedSpec } from '../spec';
import { serversOf } from '../status/nodes';
import { Dependents } from './dependents';
import { getPlanned } from './planned';
import { type Written, writtenAs } from './written';

export function change(site: Site, step: StepContext): Promise<Written> {
  return lookAgainOnConflict(async () => {
    const live = await getPlanned(site, step);
    const surroundings = await site.surroundings();
    const before = specOf(live, surroundings);
    const due = stillToMake(before, differencesIn(step.plan.changes));
    const { cluster, replaced } =
      due.length > 0
        ? await write(site, step, { live, surroundings, before, due })
        : { cluster: live, replaced: [] };
    await new Dependents(site, step, cluster).removeUnusedConfigs(surroundings);
    return { ...writtenAs(cluster), replaced };
  });
}

/** Refuses if an address holds neither the plan's `before` nor its `after`. */
function stillToMake(spec: RancherSpec, changes: Difference[]): Difference[] {
  const open = changes.filter(
    ({ address, after }) => !isEqual(valueAt(spec, address), after),
  );
  const overtaken = open.filter(
    ({ address, before }) =>
      !isEqual(valueAt(spec, address), before) || !canSet(spec, address),
  );
  if (overtaken.length === 0) return open;
  throw new ConflictError(
    `Someone has changed ${listOf(overtaken.map(({ path }) => path))} since the plan was made. Nothing was changed. Request the change again, from today's values.`,
  );
}

async function write(
  site: Site,
  step: StepContext,
  {
    live,
    surroundings,
    before,
    due,
  }: {
    live: Cluster;
    surroundings: Surroundings;
    before: RancherSpec;
    due: Difference[];
  },
): Promise<{ cluster: Cluster; replaced: string[] }> {
  const { name } = live.metadata;
  const { namespace } = site.config;
  const identity = { name, namespace, mark: step.clusterId };
  const edit = { before, after: storedSpec(withChanges(before, due)) };
  const [clash] = checkServerNames(name, edit, await site.clusters());
  if (clash) throw new ConflictError(clash.message);
  const owns = await ownSecretsOf(site, live);
  if (
    !owns.cloudConfig &&
    !isEqual(before.cloudProvider, edit.after.cloudProvider)
  ) {
    throw new ConflictError(cloudProviderUnmanaged);
  }

  const dependents = new Dependents(site, step, live);
  // The driver's account is in the configs, and its secret must stay that account's.
  if (
    owns.credential &&
    isMatch(configOf(live, surroundings), accountFields(site.signIn()))
  ) {
    await dependents.writeCredential();
  }
  if (owns.cloudConfig) await dependents.writeCloudConfig(edit.after);

  const pools = poolsNeedingConfig(edit);
  for (const pool of pools) {
    const model = configOf(live, surroundings, pool.name);
    await dependents.writeConfig(
      configManifest(identity, pool, model, surroundings.flavors),
      surroundings,
    );
  }
  const removed = differenceBy(
    before.machines.pools,
    edit.after.machines.pools ?? [],
    'name',
  );
  const leaving = [...pools, ...removed];
  const servers = leaving.length > 0 ? await site.cloud.nova.servers() : [];

  await step.log(
    `Changing ${listOf(due.map(({ path }) => path))} in the Cluster ${namespace}/${name}.`,
  );
  const stored = await site.client.replace(
    site.resources.Cluster,
    name,
    editCluster(identity, live, edit, { ownsController: owns.cloudConfig }),
    { signal: step.signal },
  );
  return {
    cluster: readCluster(stored),
    replaced: serversOf(name, leaving, servers).map(({ id }) => id),
  };
}

/** A new pool takes after the first. */
function configOf(
  { pools }: Cluster,
  { configs }: Surroundings,
  poolName?: string,
): JsonObject {
  const { machineConfigRef } =
    pools.find(({ name }) => name === poolName) ?? pools[0];
  const config = configs.get(machineConfigRef.name);
  if (config) return config;
  throw new ConflictError(
    `The cluster's OpenstackConfig ${machineConfigRef.name} is missing.`,
  );
}
