import { ConflictError } from '@backstage/errors';
import {
  certnameOf,
  type PuppetHost,
} from '@slipway/plugin-cluster-common/internal';
import { differenceBy, intersectionBy } from 'lodash';
import type { StepContext } from '../provider';
import { type Cluster, clusterOf } from './Cluster';
import { claimedHosts, hostEntry, hostsOf } from './ledger';
import type { Site } from './Site';

/** A claim outside the spec counts only while a request runs. After that, the mark in the host's file tells. */
function claimsOf({ spec, made, isIdle }: Cluster): PuppetHost[] {
  const claimed = claimedHosts(made);
  return isIdle ? intersectionBy(claimed, spec.hosts, 'name') : claimed;
}

/** The target's clusters, each with the hosts that a plan cannot give to another. */
export async function hostsByCluster({
  records,
}: Site): Promise<{ name: string; spec: { hosts: PuppetHost[] } }[]> {
  return (await records.list()).map(clusterOf).map(cluster => {
    const hosts = hostsOf(cluster.spec, cluster);
    return { name: cluster.name, spec: { ...cluster.spec, hosts } };
  });
}

/** Goes by claims alone, or two approved creates would each stop the other. */
export async function assertUnclaimed(
  { records }: Site,
  { clusterId }: StepContext,
  hosts: PuppetHost[],
): Promise<void> {
  const namesOf = (host: PuppetHost): string[] => [host.name, certnameOf(host)];
  const wanted = new Set(hosts.flatMap(namesOf));
  for (const other of await records.list()) {
    const taken =
      other.id !== clusterId &&
      claimsOf(clusterOf(other))
        .flatMap(namesOf)
        .find(name => wanted.has(name));
    if (taken) {
      throw new ConflictError(
        `The host ${taken} belongs to the cluster ${other.name} by now.`,
      );
    }
  }
}

/**
 * Gives up the hosts whose removal was merged after its request, or whose addition
 * never was. Another cluster may have them by now, and must not be held up.
 */
export async function dropClaimsExcept(
  step: StepContext,
  kept: PuppetHost[],
): Promise<void> {
  const claimed = claimedHosts(await step.readLedger());
  for (const host of differenceBy(claimed, kept, 'name')) {
    await step.forget(hostEntry(host));
  }
}

/** Records first and looks second, so that of two who race at least one sees the other. */
export async function claimHosts(
  site: Site,
  step: StepContext,
  hosts: PuppetHost[],
): Promise<void> {
  const held = await step.readLedger();
  const entries = differenceBy(hosts.map(hostEntry), held, 'id');
  for (const entry of entries) await step.record(entry);
  try {
    await assertUnclaimed(site, step, hosts);
  } catch (failure) {
    for (const entry of entries) await step.forget(entry);
    throw failure;
  }
}
