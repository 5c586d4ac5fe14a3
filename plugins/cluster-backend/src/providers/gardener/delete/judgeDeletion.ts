import { gardenerSteps } from '@slipway/plugin-cluster-common/internal';
import type { Connection, Convergence } from '../../provider';
import { readRevision } from '../status/revision';
import { writtenSchema } from '../steps/written';

/** Only ever a failure: the core sees for itself when the cluster is gone. */
export function judgeDeletion({
  results,
  observation,
}: Parameters<Connection['judge']>[0]): Convergence {
  const written = writtenSchema.safeParse(
    results[gardenerSteps.delete.id],
  ).data;
  const seen = readRevision(observation);
  const { phase, message, problems } = observation.status;

  const hasFailedSince =
    observation.externalId === written?.uid &&
    seen.outcome === 'deleting' &&
    phase === 'failed' &&
    seen.observedGeneration >= written.generation &&
    // A retry need not raise the generation.
    (!written.stamp ||
      (seen.stamp === written.stamp &&
        !seen.asked &&
        seen.endedAt !== written.earlierEnd));
  if (!hasFailedSince) return { state: 'waiting' };

  const cause = problems[0]?.cause;
  return {
    state: 'failed',
    message: cause ? `${message} Gardener says: ${cause}` : message,
  };
}
