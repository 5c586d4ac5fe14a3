import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  type Change,
  checkPatch,
  type Difference,
  differencesBetween,
  type Finding,
  patchFor,
} from '@slipway/plugin-cluster-common';
import { cloudProviderKindOf } from '@slipway/plugin-cluster-common/internal';
import { differenceBy, get, isEqual, union } from 'lodash';
import type { PlanInput, ProviderPlan } from '../../provider';
import type { ManagedCluster } from '../../records';
import { error } from '../../shared/findings';
import {
  describeMachinesChange,
  machinesOf,
  newlyNamedServers,
} from '../../shared/openstack/machines';
import { resolveUpgrade } from '../../shared/upgrade';
import type { Site } from '../Site';
import { optionsOf, versionOf } from '../spec';
import {
  isBuilt,
  readApplied,
  readLastRun,
  secretNames,
  stateLostMessage,
} from '../stored';
import { plannedCluster, planOfMissing } from './plannedCluster';
import { planMembers } from './planMembers';
import { referencesIn, review, unmodelledIn } from './review';
import { checkFixed, checkUpgrade } from './rules';

const runAgain: Change = {
  path: '',
  description:
    'The last run did not finish. Runs rke up again, which undoes whatever that run changed and this spec does not ask for.',
  disruption: 'rolling',
};

export async function planUpdate(
  site: Site,
  input: PlanInput,
): Promise<ProviderPlan> {
  const { name, patch: given = {} } = input.intent;
  const cluster = await plannedCluster(site, input);
  if (!cluster) return planOfMissing(name);

  const previous = cluster.spec;
  const isAdopted = Boolean(await cluster.secrets.get(secretNames.inherited));
  const reviewed = await review(site, {
    name,
    spec: await pinVersion(site, applyPatch(previous, given), previous),
    previous,
    keptVersion: versionOf(previous),
    isAdopted,
  });
  const differences = differencesBetween(previous, reviewed.spec);
  const patch = patchFor(differences);
  const spec = applyPatch(previous, patch);
  const members = await planMembers(site, cluster, spec);
  const isFinished = (await readLastRun(cluster.secrets))?.phase === 'ready';
  const changes = [
    ...differences.map(each => describe(each, previous, spec)),
    ...members.repairs,
    ...(isFinished ? [] : [runAgain]),
  ];
  // With an empty patch, a request that also names an owner would be planned again as one for the records alone.
  const isRepairOnly = changes.length > 0 && differences.length === 0;
  const findings = [
    ...checkPatch(previous, given),
    ...reviewed.findings,
    ...members.findings,
    ...(await checkChange(cluster, spec, isAdopted)),
  ];
  return {
    ...reviewed,
    spec,
    pinned: {
      patch: isRepairOnly ? { kubernetes_version: versionOf(spec) } : patch,
    },
    externalId: cluster.id,
    findings: findings.filter(
      ({ severity }) => severity === 'error' || changes.length > 0,
    ),
    changes,
    unmodelled: [
      ...union(unmodelledIn(previous), unmodelledIn(spec)).filter(
        path => !isEqual(get(previous, path), get(spec, path)),
      ),
      ...newlyNamedServers(machinesOf(spec), machinesOf(previous)),
    ],
    references: differenceBy(
      referencesIn(spec),
      referencesIn(previous),
      'name',
    ),
  };
}

async function pinVersion(
  site: Site,
  spec: JsonObject,
  previous: JsonObject,
): Promise<JsonObject> {
  const [wanted, current] = [spec, previous].map(versionOf);
  if (!wanted || wanted === current) return spec;
  const { offered } = await site.rke.versions();
  return {
    ...spec,
    kubernetes_version: resolveUpgrade(wanted, current, offered),
  };
}

async function checkChange(
  { spec: previous, secrets, made }: ManagedCluster,
  spec: JsonObject,
  isAdopted: boolean,
): Promise<Finding[]> {
  // A failed upgrade can leave the control plane ahead of the approved spec.
  const running =
    (await readApplied(secrets))?.kubernetesVersion ?? versionOf(previous);
  const findings = [
    ...checkUpgrade(running, versionOf(spec)),
    ...checkFixed(previous, spec),
  ];
  if (isBuilt(made) && !(await secrets.get(secretNames.state))) {
    findings.push(error('state-lost', '', stateLostMessage));
  }
  if (
    isAdopted &&
    cloudProviderKindOf(running) === 'external' &&
    !isEqual(optionsOf(previous), optionsOf(spec))
  ) {
    const message =
      'This cluster came with a cloud controller of its own, which Slipway does not configure. Change its cloud.conf in the cluster.';
    findings.push(error('controller-not-managed', 'cloud_provider', message));
  }
  return findings;
}

function describe(
  difference: Difference,
  previous: JsonObject,
  spec: JsonObject,
): Change {
  const { address, path } = difference;
  const [before, after] = [machinesOf(previous), machinesOf(spec)];
  if (address[0] === 'machines' && before && after) {
    return describeMachinesChange(difference, { before, after });
  }
  const verb = difference.after === undefined ? 'Removes' : 'Sets';
  return {
    ...difference,
    description:
      path === 'kubernetes_version'
        ? `Upgrades Kubernetes from ${versionOf(previous)} to ${versionOf(spec)}: the control plane first, then the workers in batches.`
        : `${verb} ${path}. RKE restarts the components that read it.`,
    disruption: 'rolling',
  };
}
