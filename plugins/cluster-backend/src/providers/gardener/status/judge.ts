import { gardenerSteps } from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import type { Convergence, Observation, StepResults } from '../../provider';
import { hasFailed, type LiveShoot } from './liveShoot';

const writtenSchema = z.object({
  uid: z.string(),
  createdAt: z.string(),
  generation: z.number(),
  /** The time of a failure that the write asked Gardener to retry. */
  retriedFailure: z.string().optional(),
});

/** What the apply step wrote. */
export type Written = z.infer<typeof writtenSchema>;

const revisionSchema = z.object({
  createdAt: z.string(),
  observedGeneration: z.number(),
  outcome: z.enum(['open', 'succeeded', 'failed', 'deleting']),
  failedAt: z.string().optional(),
});

type Revision = z.infer<typeof revisionSchema>;

export function revisionOf(shoot: LiveShoot): Revision {
  const { metadata, status } = shoot;
  const outcome = outcomeOf(shoot);
  return {
    createdAt: metadata.creationTimestamp,
    observedGeneration: status.observedGeneration,
    outcome,
    ...(outcome === 'failed' && { failedAt: failureTimeOf(shoot) }),
  };
}

export function failureTimeOf({ status }: LiveShoot): string {
  return status.lastOperation?.lastUpdateTime ?? '';
}

function outcomeOf(shoot: LiveShoot): Revision['outcome'] {
  if (shoot.metadata.deletionTimestamp) return 'deleting';
  if (hasFailed(shoot)) return 'failed';
  return shoot.status.lastOperation?.state === 'Succeeded'
    ? 'succeeded'
    : 'open';
}

export function judge({
  results,
  observation,
}: {
  results: StepResults;
  observation: Observation;
}): Convergence {
  const written = writtenSchema.parse(results[gardenerSteps.apply.id]);
  const seen = revisionSchema.parse(observation.revision);

  if (observation.externalId !== written.uid) {
    // An earlier Shoot of the name only means that the observation is old.
    return seen.createdAt > written.createdAt
      ? failed('The Shoot was deleted, and another took its name.')
      : { state: 'waiting' };
  }
  if (seen.outcome === 'deleting') {
    return failed('The Shoot is being deleted, outside this request.');
  }
  if (seen.observedGeneration < written.generation) return { state: 'waiting' };
  if (seen.outcome === 'succeeded') return { state: 'succeeded' };
  if (seen.outcome === 'failed' && seen.failedAt !== written.retriedFailure) {
    const { message, problems } = observation.status;
    const cause = problems[0]?.cause;
    return failed(cause ? `${message} Gardener says: ${cause}` : message);
  }
  return { state: 'waiting' };
}

function failed(message: string): Convergence {
  return { state: 'failed', message };
}
