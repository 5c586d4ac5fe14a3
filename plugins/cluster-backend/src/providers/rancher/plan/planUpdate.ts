import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  type Change,
  checkPatch,
  type Difference,
  differencesBetween,
  hasErrors,
  patchFor,
} from '@slipway/plugin-cluster-common';
import type { RancherSpec } from '@slipway/plugin-cluster-common/internal';
import { compact, isEqual, uniq } from 'lodash';
import type { ProviderPlan } from '../../provider';
import { error } from '../../shared/findings';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import {
  describeMachinesChange,
  machineFacts,
} from '../../shared/openstack/machines';
import { type Edit, editCluster } from '../edit';
import type { Cluster } from '../objects';
import { cloudProviderUnmanaged, ownSecretsOf } from '../secrets';
import { referencesIn, unmodelledIn, versionPath } from '../settings';
import type { Site, Surroundings } from '../Site';
import { askRancher, clusterFacts, readSpec, reviewCloud } from './review';
import { checkFixed, checkServerNames, checkUpgrade } from './rules';

/** What differs from a plan that leaves the cluster as it is. */
export async function planUpdate(
  site: Site,
  cluster: Cluster,
  before: RancherSpec,
  patch: JsonObject,
  { flavors }: Surroundings,
): Promise<Partial<ProviderPlan>> {
  const { name } = cluster.metadata;
  const ofPatch = checkPatch(before, patch);
  if (hasErrors(ofPatch)) return { findings: ofPatch };
  const { spec: asked, findings: ofSpec } = readSpec(applyPatch(before, patch));
  if (!asked) return { findings: ofSpec };

  const changesOptions = !isEqual(asked.cloudProvider, before.cloudProvider);
  // An upgrade does not depend on the cloud being as it was.
  const cloud =
    changesOptions || !isEqual(asked.machines, before.machines)
      ? await reviewCloud(site, name, asked, before)
      : undefined;
  const edit = { before, after: cloud?.spec ?? asked };
  const differences = differencesBetween(before, edit.after);
  const { cloudConfig: ownsController } = await ownSecretsOf(site, cluster);
  const findings = compact([
    ...ofSpec,
    ...checkUpgrade(edit, site.config.versions),
    ...checkFixed(edit),
    ...checkServerNames(name, edit, await site.clusters()),
    changesOptions &&
      !ownsController &&
      error(
        'cloud-provider-unmanaged',
        'cloudProvider',
        cloudProviderUnmanaged,
      ),
    ...(cloud?.findings ?? []),
  ]);
  if (differences.length > 0 && !hasErrors(findings)) {
    findings.push(
      ...(await askRancher(() => dryRun(site, cluster, edit, ownsController))),
    );
  }

  const inSettings = differences
    .filter(({ address }) => address[0] === 'spec')
    .map(each => ({
      ...each,
      keys: each.address.map(step =>
        typeof step === 'string' ? step : step.name,
      ),
    }));
  return {
    pinned: { patch: patchFor(differences) },
    spec: edit.after,
    ...(cloud && { size: cloud.size }),
    findings,
    facts: [
      ...clusterFacts(site, edit.after),
      ...machineFacts(edit.after.machines, flavors),
    ],
    changes: differences.map(each => describe(each, edit)),
    unmodelled: uniq(
      inSettings.flatMap(each =>
        [each.before, each.after].flatMap(value =>
          unmodelledIn(value, each.keys),
        ),
      ),
    ),
    references: inSettings.flatMap(({ after, keys }) =>
      referencesIn(after, keys),
    ),
  };
}

function dryRun(
  site: Site,
  planned: Cluster,
  edit: Edit,
  ownsController: boolean,
): Promise<JsonObject> {
  const { name } = planned.metadata;
  return lookAgainOnConflict(async () => {
    const latest = await site.cluster(name);
    const metadata = latest?.object.metadata;
    const cluster = { ...planned, object: { ...planned.object, metadata } };
    const edited = editCluster(
      { name, namespace: site.config.namespace },
      cluster,
      edit,
      { ownsController },
    );
    return site.client.replace(site.resources.Cluster, name, edited, {
      dryRun: true,
    });
  });
}

function describe(difference: Difference, edit: Edit): Change {
  const { address, path, before, after } = difference;
  if (address[0] === 'machines') {
    return describeMachinesChange(difference, {
      before: edit.before.machines,
      after: edit.after.machines,
      maker: 'platform',
    });
  }
  if (path === versionPath) {
    const description = `Upgrades Kubernetes from ${before} to ${after}, one node after another.`;
    return { ...difference, description, disruption: 'rolling' };
  }
  const action =
    after === undefined
      ? `Removes ${path}`
      : `Sets ${path} to ${JSON.stringify(after)}`;
  const effect =
    address[0] === 'cloudProvider'
      ? 'The control plane and the cloud controller restart.'
      : 'Rancher may restart RKE2 on each node.';
  return {
    ...difference,
    description: `${action}. ${effect}`,
    disruption: 'rolling',
  };
}
