import { puppetSteps } from '@slipway/plugin-cluster-common/internal';
import { difference } from 'lodash';
import type { Readiness, ReadinessInput } from '../../provider';
import { listOf } from '../../shared/suggest';
import { hostStateOf, type Revision, revisionSchema } from '../status';
import { drainedOf, expectedOf, pendingPush } from './results';

const goOn: Readiness = { state: 'ready' };

type Wait = (input: ReadinessInput, revision: Revision) => Readiness;

const waits: Record<string, Wait | undefined> = {
  [puppetSteps.upgradeNodes.id]: untilServersRunIt,
  [puppetSteps.removeNodes.id]: untilNodesHaveStopped,
  [puppetSteps.removeData.id]: ({ results, isConfirmed }) =>
    untilConfirmed(expectedOf(results).leaving, isConfirmed),
};

/** A step that follows a Puppet run also waits for the commit that Puppet is to apply. */
export function ready(input: ReadinessInput): Readiness {
  const { stepId, results, observation } = input;
  const wait = waits[stepId];
  const { upgrade, leaving } = expectedOf(results);
  if (!wait || (!upgrade && leaving.length === 0)) return goOn;

  const revision = observation && revisionSchema.parse(observation.revision);
  const pending = pendingPush(results, revision?.landed);
  if (revision && !pending) return wait(input, revision);
  return {
    state: 'waiting',
    message: pending?.review
      ? `Review and merge ${pending.review}.`
      : 'Waiting to see the commit in the control repository.',
  };
}

function untilServersRunIt(
  { results, isConfirmed }: ReadinessInput,
  revision: Revision,
): Readiness {
  const { upgrade } = expectedOf(results);
  if (!upgrade) return goOn;
  const { version, servers, kubelets } = upgrade;
  const unseen = difference(servers, kubelets);
  const behind = difference(servers, unseen).filter(name => {
    const state = hostStateOf(revision, name);
    return !state.isReady || state.version !== version;
  });
  const waitingFor = (names: string[]): string =>
    `Waiting for Puppet to bring ${listOf(names)} to ${version}.`;
  if (behind.length > 0 || revision.apiVersion !== version) {
    return {
      state: 'waiting',
      message: waitingFor(behind.length > 0 ? behind : servers),
    };
  }
  // A server that is no Node shows its version only if it happens to answer the call.
  return unseen.length === 0 || servers.length === 1 || isConfirmed
    ? goOn
    : {
        state: 'waiting',
        message: waitingFor(unseen),
        confirmation: `Puppet has upgraded ${listOf(unseen)} to ${version}.`,
      };
}

/** Only a Node that was ready, and no longer is, shows that Puppet has stopped its kubelet. */
function untilNodesHaveStopped(
  { results, isConfirmed }: ReadinessInput,
  revision: Revision,
): Readiness {
  const stopped = drainedOf(results).wereReady.filter(
    name => revision.apiAnswers && !hostStateOf(revision, name).isReady,
  );
  return untilConfirmed(
    difference(expectedOf(results).leaving, stopped),
    isConfirmed,
  );
}

function untilConfirmed(hosts: string[], isConfirmed: boolean): Readiness {
  if (hosts.length === 0 || isConfirmed) return goOn;
  return {
    state: 'waiting',
    message: `Waiting for Puppet to stop Kubernetes on ${listOf(hosts)}. A host that has not run when its data is removed keeps Kubernetes.`,
    confirmation: `Puppet has run on ${listOf(hosts)} since the commit.`,
  };
}
