import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type { Change } from '@slipway/plugin-cluster-common';
import { puppetSteps } from '@slipway/plugin-cluster-common/internal';
import { intersectionBy, map } from 'lodash';
import type { FileChanges } from '../../../connectors/git';
import type { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';
import type { StepContext } from '../../provider';
import {
  deleteNodes,
  drainNodes,
  faultOf,
  listNodes,
} from '../../shared/workload';
import { sealedIn } from '../Cluster';
import { keys } from '../data/keys';
import { exposedTokenEntry, hostEntry } from '../ledger';
import { editsFor, removalOf } from '../repository';
import { clusterApiOf, rotateToken } from '../secrets';
import type { Site } from '../Site';
import { nodeHostsOf } from '../status';
import type { Transition } from '../transition';
import { deliver } from './deliver';
import { approvedTransition, ownCluster } from './guards';
import type { Drained, Expected, Pushed } from './results';

async function remaining(site: Site, step: StepContext): Promise<Transition> {
  return approvedTransition(site, step, await site.git.head());
}

/** One cluster's silence fails its request. It must not pause it as an outage of the target. */
async function withApi<Result>(
  site: Site,
  step: StepContext,
  use: (api: UntrustedApi) => Promise<Result>,
): Promise<Result> {
  const api = await clusterApiOf(await ownCluster(site, step), {
    allowedServers: site.allowedServers,
    signal: step.signal,
  });
  if (!api) throw new ConflictError('Attach a kubeconfig, then retry.');
  try {
    return await use(api);
  } catch (failure) {
    throw new ConflictError(
      `The cluster's API cannot be used. ${faultOf(failure)} Retry once it can.`,
    );
  }
}

export async function drain(site: Site, step: StepContext): Promise<Drained> {
  const { leaving } = await remaining(site, step);
  return withApi(site, step, async api => {
    await drainNodes(api, map(leaving, 'name'), step);
    const nodes = intersectionBy(await listNodes(api), leaving, 'name');
    return {
      wereReady: map(
        nodes.filter(({ ready }) => ready),
        'name',
      ),
    };
  });
}

async function commitState(
  site: Site,
  step: StepContext,
  { last: { spec }, leaving }: Transition,
  stage: { stepId: string; subject: string; state: 'first' | 'last' },
): Promise<Pushed> {
  const secrets = await sealedIn(site, step.secrets);
  return deliver(site, step, {
    ...stage,
    hosts: [...spec.hosts, ...leaving],
    claims: true,
    async change(head): Promise<FileChanges> {
      const transition = await approvedTransition(site, step, head);
      return editsFor(head, transition[stage.state], secrets);
    },
  });
}

export async function commitChange(
  site: Site,
  step: StepContext,
): Promise<JsonObject> {
  const { name } = step.plan.intent;
  const transition = await remaining(site, step);
  const { last, upgrade, joining, leaving } = transition;
  const pushed = await commitState(site, step, transition, {
    stepId: puppetSteps.commit.id,
    subject: upgrade
      ? `Upgrade the servers of ${name} to ${upgrade}`
      : `Change the Kubernetes cluster ${name}`,
    state: 'first',
  });

  const servers = last.spec.hosts.filter(({ role }) => role === 'server');
  const kubelets = nodeHostsOf(last.spec, last.moduleVersion);
  const expected: Expected = {
    joining: map(joining, 'name'),
    leaving: map(leaving, 'name'),
    ...(upgrade && {
      upgrade: {
        version: upgrade,
        servers: map(servers, 'name'),
        kubelets: map(kubelets, 'name'),
      },
    }),
  };
  return { ...pushed, ...expected };
}

export async function upgradeNodes(
  site: Site,
  step: StepContext,
): Promise<Pushed> {
  const transition = await remaining(site, step);
  const { cluster, spec } = transition.last;
  return commitState(site, step, transition, {
    stepId: puppetSteps.upgradeNodes.id,
    subject: `Upgrade the nodes of ${cluster.name} to ${spec.hiera[keys.version]}`,
    state: 'last',
  });
}

export async function removeNodes(
  site: Site,
  step: StepContext,
): Promise<Pushed> {
  const { leaving, last } = await remaining(site, step);
  if (leaving.length === 0) return {};
  const names = map(leaving, 'name');
  await step.log(
    'The hosts that leave still know the bootstrap token. Rotate it once this request is done.',
  );
  if (!last.adopted) await step.record(exposedTokenEntry);
  await withApi(site, step, api => deleteNodes(api, names, step));
  const pushed = await deliver(site, step, {
    stepId: puppetSteps.removeNodes.id,
    subject: `Remove the nodes that have left ${last.cluster.name}`,
    hosts: leaving,
    change: head => removalOf(head, last.cluster, leaving),
  });
  // A review can be rejected, and the next change then removes them.
  if (!pushed.review) {
    for (const host of leaving) await step.forget(hostEntry(host));
  }
  return pushed;
}

/** The new token differs from the repository's by design, and hosts that were left behind do not get it. */
export function isPartOfRotation({ path }: Change): boolean {
  return ['hosts', keys.tokenSecret, keys.nodeToken].includes(
    path.split(' ')[0],
  );
}

export async function commitNewToken(
  site: Site,
  step: StepContext,
): Promise<Pushed> {
  const { name, spec } = await ownCluster(site, step);
  await step.log('Generating a new bootstrap token.');
  await rotateToken(step.secrets, step.requestId);
  const secrets = await sealedIn(site, step.secrets);
  const pushed = await deliver(site, step, {
    stepId: puppetSteps.rotateToken.id,
    subject: `Rotate the bootstrap token of ${name}`,
    hosts: spec.hosts,
    async change(head): Promise<FileChanges> {
      const { last } = await approvedTransition(
        site,
        step,
        head,
        isPartOfRotation,
      );
      return editsFor(head, { ...last, leaving: [] }, secrets);
    },
  });
  await step.forget(exposedTokenEntry);
  return pushed;
}
