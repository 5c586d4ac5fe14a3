import { ConflictError } from '@backstage/errors';
import { differencesBetween } from '@slipway/plugin-cluster-common';
import type { RancherSpec } from '@slipway/plugin-cluster-common/internal';
import type { StepContext } from '../../provider';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import { markAnnotation } from '../../shared/mark';
import { listOf } from '../../shared/suggest';
import {
  accountFields,
  clusterManifest,
  configManifest,
  type Identity,
  placeFields,
} from '../manifests';
import { type Cluster, readCluster } from '../objects';
import { checkServerNames } from '../plan/rules';
import type { Site, Surroundings } from '../Site';
import { specOf, storedSpec } from '../spec';
import { Dependents } from './dependents';
import { type Written, writtenAs } from './written';

/**
 * The Cluster goes first, so that it owns the rest from the start and a
 * half-made cluster can be seen and deleted. Rancher makes no server until a
 * pool's config is there, and those go last.
 */
export function apply(site: Site, step: StepContext): Promise<Written> {
  return lookAgainOnConflict(async () => {
    const { name } = step.plan.intent;
    const spec = storedSpec(step.plan.intent.spec);
    const identity = {
      name,
      namespace: site.config.namespace,
      mark: step.clusterId,
    };
    const surroundings = await site.surroundings();
    const common = {
      ...accountFields(site.signIn()),
      ...placeFields(site.config, spec, surroundings),
    };
    if (
      !common.netId ||
      (spec.machines.floatingNetwork && !common.floatingipPool)
    ) {
      throw new ConflictError(
        'The subnet or the floating network of the plan is gone, or that network has no name.',
      );
    }

    const cluster = await ensureCluster(site, step, {
      identity,
      spec,
      surroundings,
    });
    const dependents = new Dependents(site, step, cluster);
    await dependents.writeCredential();
    await dependents.writeCloudConfig(spec);
    for (const pool of spec.machines.pools ?? []) {
      await dependents.writeConfig(
        configManifest(identity, pool, common, surroundings.flavors),
        surroundings,
      );
    }
    return writtenAs(cluster);
  });
}

async function ensureCluster(
  site: Site,
  { signal, log, record }: StepContext,
  {
    identity,
    spec,
    surroundings,
  }: { identity: Identity; spec: RancherSpec; surroundings: Surroundings },
): Promise<Cluster> {
  const { name, namespace, mark } = identity;
  const manifest = clusterManifest(identity, spec);
  let cluster = await site.cluster(name, signal);
  if (!cluster) {
    const [clash] = checkServerNames(
      name,
      { after: spec },
      await site.clusters(),
    );
    if (clash) throw new ConflictError(clash.message);
    await log(`Creating the Cluster ${namespace}/${name}.`);
    // Without the signal: an answer that is cut off would keep the Cluster out of the ledger.
    cluster = readCluster(
      await site.client.create(site.resources.Cluster, manifest),
    );
    await record({ kind: 'Cluster', id: cluster.metadata.uid });
    return cluster;
  }

  if (cluster.metadata.annotations[markAnnotation] !== mark) {
    throw new ConflictError(
      `A cluster named ${name} already exists, and this request did not make it. It was left alone. Request the cluster under another name.`,
    );
  }
  await record({ kind: 'Cluster', id: cluster.metadata.uid });
  if (cluster.metadata.deletionTimestamp) {
    throw new ConflictError(
      `The cluster ${name} is being deleted. Retry when it is gone.`,
    );
  }
  const paths = differencesBetween(
    specOf(readCluster(manifest), surroundings),
    specOf(cluster, surroundings),
  )
    .filter(({ before }) => before !== undefined)
    .map(({ path }) => path);
  if (paths.length > 0) {
    throw new ConflictError(
      `The cluster no longer holds what was approved, at ${listOf(paths)}. It was left alone. Put those values back, then retry.`,
    );
  }
  return cluster;
}
