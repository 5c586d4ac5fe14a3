import type { JsonObject } from '@backstage/types';
import { puppetSteps } from '@slipway/plugin-cluster-common/internal';
import { map } from 'lodash';
import type { StepContext } from '../../provider';
import { findCluster } from '../Cluster';
import { claimedHosts, pushSecret } from '../ledger';
import { editsFor, removalOf } from '../repository';
import { retirementOf } from '../retirement';
import type { Site } from '../Site';
import { deliver } from './deliver';
import type { Pushed } from './results';

export async function retire(
  site: Site,
  step: StepContext,
): Promise<JsonObject> {
  const { name } = step.plan.intent;
  const cluster = await findCluster(site, name, step.clusterId);
  if (!cluster) return {};
  const { hosts } = await retirementOf(site, await site.git.head(), cluster);
  if (hosts.length === 0) return {};
  const pushed = await deliver(site, step, {
    stepId: puppetSteps.retire.id,
    subject: `Stop Kubernetes on the hosts of ${name}`,
    hosts,
    change: async head =>
      editsFor(head, (await retirementOf(site, head, cluster)).state),
  });
  return { ...pushed, leaving: map(hosts, 'name') };
}

export async function removeData(
  site: Site,
  step: StepContext,
): Promise<Pushed> {
  const { name } = step.plan.intent;
  const cluster = { name, id: step.clusterId };
  const made = await step.readLedger();
  const hosts = claimedHosts(made);
  // A create that awaits its review counts on the profile, and no file shows that yet.
  const dropProfile = site.config.git.push === 'direct';
  const pushed = await deliver(site, step, {
    stepId: puppetSteps.removeData.id,
    subject: `Remove the Kubernetes cluster ${name}`,
    hosts,
    change: async head =>
      hosts.length > 0 ? removalOf(head, cluster, hosts, { dropProfile }) : {},
  });
  // Under review, the cluster stays in sight until the base branch holds the removal.
  if (!pushed.review) {
    for (const entry of made) await step.forget(entry);
    await step.secrets.remove(pushSecret);
  }
  return pushed;
}
