import type { Connection, Convergence } from '../../provider';
import { findWritten } from '../steps/written';
import { revisionSchema } from './observe';

const waiting: Convergence = { state: 'waiting' };
const succeeded: Convergence = { state: 'succeeded' };

/** The words stay the same, since owners are told of each new message. */
const allowReading = `Rancher reports the cluster ready, and Slipway cannot read its nodes. The cluster's page says why. The platform team can give the target a Rancher token without a cluster scope, or let it read the cluster's kubeconfig Secret and add that server to "allow.servers".`;

/** Rancher never gives up, so a cluster that is stuck is left to the request's deadline. */
export function judge({
  plan,
  results,
  observation,
}: Parameters<Connection['judge']>[0]): Convergence {
  if (plan.intent.operation === 'delete') return waiting;
  const written = findWritten(results);
  if (!written) throw new Error('No step of this run has written the Cluster.');
  const seen = revisionSchema.parse(observation.revision);

  if (observation.externalId !== written.uid) {
    // An earlier cluster of the name only means that the observation is old.
    return seen.createdAt > written.createdAt
      ? {
          state: 'failed',
          message: 'The cluster was deleted, and another took its name.',
        }
      : waiting;
  }
  if (observation.status.phase === 'deleting') {
    return {
      state: 'failed',
      message: 'The cluster is being deleted, outside this request.',
    };
  }
  // An ailing cluster can be adopted too.
  if (written.mark)
    return observation.mark === written.mark ? succeeded : waiting;

  if (seen.generation < written.generation) return waiting;
  const { phase, problems } = observation.status;
  if (
    phase === 'ready' &&
    problems.some(({ code }) => code === 'nodes-unreadable')
  ) {
    return { state: 'waiting', forPerson: allowReading };
  }
  const keepsOldServer = seen.serverIds.some(id =>
    written.replaced?.includes(id),
  );
  return seen.isDone && !keepsOldServer ? succeeded : waiting;
}
