import { ConflictError } from '@backstage/errors';
import {
  applyPatch,
  type Change,
  type Finding,
} from '@slipway/plugin-cluster-common';
import { differenceWith, isEqual } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import type { StepContext } from '../../provider';
import { type Cluster, findCluster, goneMessage } from '../Cluster';
import { isAdopted } from '../ledger';
import { examine } from '../plan/examine';
import { checkSpec } from '../rules';
import type { Site } from '../Site';
import type { Transition } from '../transition';

export async function ownCluster(
  site: Site,
  { plan: { intent }, clusterId }: StepContext,
): Promise<Cluster> {
  const cluster = await findCluster(site, intent.name, clusterId);
  if (cluster) return cluster;
  throw new ConflictError(
    intent.spec
      ? `Another cluster called ${intent.name} already exists.`
      : goneMessage(intent.name),
  );
}

export function assertNoErrors(findings: Finding[]): void {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    throw new ConflictError(errors.map(({ message }) => message).join(' '));
  }
}

/** The cluster, with the approved patch applied to its spec as that is now. Another request may have changed it. */
function patched(
  { config }: Site,
  { plan }: StepContext,
  cluster: Cluster,
): ReturnType<typeof checkSpec> {
  return checkSpec(applyPatch(cluster.spec, plan.intent.patch ?? {}), {
    moduleVersion: config.moduleVersion,
    allowedHosts: config.allowedHosts,
    offeredVersions: config.versions,
    otherClusters: [],
    previous: cluster.spec,
    isAdopted: isAdopted(cluster.made),
  });
}

export async function assertSoundSpec(
  site: Site,
  step: StepContext,
): Promise<void> {
  assertNoErrors(patched(site, step, await ownCluster(site, step)).findings);
}

function outdated(cause: string): ConflictError {
  return new ConflictError(
    `The cluster or its data has changed since the plan was approved, so file the request again. ${cause}`,
  );
}

/**
 * What is left of an approved change. Neither a retry nor a step that has waited
 * is planned again, so this refuses whatever the plan did not list.
 */
export async function approvedTransition(
  site: Site,
  step: StepContext,
  head: Snapshot,
  isExpected: (change: Change) => boolean = () => false,
): Promise<Transition> {
  const cluster = await ownCluster(site, step);
  const { spec } = patched(site, step, cluster);
  if (!spec) throw outdated('A host that it changes has left.');
  const { transition, changes, findings } = await examine(
    site,
    head,
    cluster,
    spec,
  );
  assertNoErrors(findings);
  const unplanned = differenceWith(changes, step.plan.changes, isSame).find(
    change => !isExpected(change),
  );
  if (unplanned) {
    throw outdated(`The plan did not have this: ${unplanned.description}`);
  }
  return transition!;
}

function isSame(one: Change, other: Change): boolean {
  // The index in a path moves when a host before it leaves.
  const substanceOf = ({ address, path, before, after }: Change): unknown[] => [
    address ?? path,
    before,
    after,
  ];
  return isEqual(substanceOf(one), substanceOf(other));
}
