import type { Connection, Convergence } from '../../provider';
import { hostStateOf, revisionSchema } from '../status';
import { expectedOf, pendingPush } from './results';

/** Agents run in their own time, so no deadline applies. The words stay the same, since owners are told of each new message. */
const awaitsPuppet: Convergence = {
  state: 'waiting',
  forPerson:
    "Puppet has yet to run on some hosts, which the cluster's page names. Run it there, or wait for their agents.",
};

export function judge({
  plan,
  results,
  observation,
}: Parameters<Connection['judge']>[0]): Convergence {
  const revision = revisionSchema.parse(observation.revision);
  const pending = pendingPush(results, revision.landed);
  if (pending?.review) {
    return {
      state: 'waiting',
      forPerson: `Review and merge ${pending.review}.`,
    };
  }
  const { operation } = plan.intent;
  if (pending || operation === 'delete') return { state: 'waiting' };

  const { joining, upgrade } = expectedOf(results);
  const statesOf = (names: string[]): ReturnType<typeof hostStateOf>[] =>
    names.map(name => hostStateOf(revision, name));
  const isDone =
    statesOf(joining).every(({ isReady }) => isReady) &&
    statesOf(upgrade?.kubelets ?? []).every(
      ({ version }) => version === upgrade?.version,
    );
  return isDone ? { state: 'succeeded' } : awaitsPuppet;
}
