import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { puppetSteps } from '@slipway/plugin-cluster-common/internal';
import { map } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import type { StepContext } from '../../provider';
import { attachedKubeconfigSecret, stateFileSecret } from '../../records';
import { acceptKubeconfig } from '../../shared/workload';
import { assertUnclaimed, claimHosts } from '../claims';
import { type Cluster, sealedIn, stateOf } from '../Cluster';
import { adoptionEntry, lastPushOf } from '../ledger';
import { checkRepository, editsFor, markedHosts } from '../repository';
import { ensureSecrets } from '../secrets';
import type { Site } from '../Site';
import { nodeHostsOf } from '../status';
import { deliver } from './deliver';
import { assertNoErrors, ownCluster } from './guards';

/** The new cluster, unless its name, a host or the repository stands in the way by now. */
export async function creatable(
  site: Site,
  step: StepContext,
  head: Snapshot,
): Promise<Cluster> {
  const cluster = await ownCluster(site, step);
  if ((await lastPushOf(step.secrets))?.operation === 'delete') {
    throw new ConflictError(`The cluster ${cluster.name} is being deleted.`);
  }
  await assertUnclaimed(site, step, cluster.spec.hosts);
  assertNoErrors(await checkRepository(head, stateOf(site, cluster)));
  return cluster;
}

export async function generateSecrets(
  site: Site,
  step: StepContext,
): Promise<void> {
  await creatable(site, step, await site.git.head());
  await step.log(
    'Generating four CAs, the service-account key and the bootstrap token.',
  );
  await ensureSecrets(step.secrets);
}

export async function commitCluster(
  site: Site,
  step: StepContext,
): Promise<JsonObject> {
  const cluster = await ownCluster(site, step);
  const { name, spec } = cluster;
  const secrets = await sealedIn(site, step.secrets);
  const pushed = await deliver(site, step, {
    stepId: puppetSteps.commit.id,
    subject: `Add the Kubernetes cluster ${name}`,
    hosts: spec.hosts,
    claims: true,
    // A retry leaves data that has landed as it is: later requests may have changed it.
    change: async head =>
      (await markedHosts(head, cluster, spec.hosts)).length > 0
        ? {}
        : editsFor(head, stateOf(site, cluster), secrets),
  });
  const joining = map(nodeHostsOf(spec, site.config.moduleVersion), 'name');
  return { ...pushed, joining };
}

export async function adopt(site: Site, step: StepContext): Promise<void> {
  const { name, spec } = await ownCluster(site, step);
  const given = await step.secrets.get(stateFileSecret);
  if (!given) {
    throw new ConflictError('The kubeconfig is gone. Adopt the cluster again.');
  }
  const { kubeconfig } = acceptKubeconfig(given, site.allowedServers);
  await step.log(`Recording ${name} as managed.`);
  await step.secrets.ensure(attachedKubeconfigSecret, () => kubeconfig);
  await claimHosts(site, step, spec.hosts);
  await step.record(adoptionEntry);
}
