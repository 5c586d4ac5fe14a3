import { isUndefined, omitBy } from 'lodash';
import { z } from 'zod';
import type { Observation } from '../../provider';
import { isDeletionConfirmed } from '../confirmation';
import { operationAnnotation, stampAnnotation } from '../shoot';
import { hasFailed, isStatusCurrent, type LiveShoot } from './liveShoot';
import { updateSchema, updatesIn } from './maintenanceReport';

const text = z.string().optional();

const revisionSchema = z.object({
  createdAt: z.string(),
  observedGeneration: z.number(),
  outcome: z.enum(['open', 'succeeded', 'failed', 'deleting']),
  /** When the last operation succeeded or failed. */
  endedAt: text,
  hibernated: z.boolean().optional(),
  /** An operation that was asked for, and that Gardener has not taken up. */
  asked: text,
  stamp: text,
  /** The phases of the three rotations that take two steps. */
  authorityRotation: text,
  accountKeyRotation: text,
  etcdKeyRotation: text,
  /** Why Gardener would refuse to hibernate the cluster. */
  staysAwake: text,
  /** What the last maintenance updated. Absent if none has ever changed the Shoot. */
  lastUpdates: z.array(updateSchema).optional(),
  maintenanceFailure: text,
  deletionConfirmed: z.boolean().optional(),
});

export type Revision = z.infer<typeof revisionSchema>;

export function readRevision({ revision }: Observation): Revision {
  return revisionSchema.parse(revision);
}

export function revisionOf(shoot: LiveShoot): Revision {
  const { metadata, status } = shoot;
  const { lastOperation, lastMaintenance, credentials, constraints } = status;
  const outcome = outcomeOf(shoot);
  const obstacle = constraints.find(
    each => each.type === 'HibernationPossible' && each.status !== 'True',
  );
  const details: Partial<Revision> = {
    endedAt:
      outcome === 'succeeded' || hasFailed(shoot)
        ? lastOperation?.lastUpdateTime
        : undefined,
    hibernated: status.hibernated || undefined,
    asked: metadata.annotations[operationAnnotation],
    stamp: metadata.annotations[stampAnnotation],
    authorityRotation: credentials?.rotation?.certificateAuthorities?.phase,
    accountKeyRotation: credentials?.rotation?.serviceAccountKey?.phase,
    etcdKeyRotation: credentials?.rotation?.etcdEncryptionKey?.phase,
    staysAwake: obstacle && (obstacle.message || 'It gives no reason.'),
    deletionConfirmed: isDeletionConfirmed(shoot) || undefined,
    lastUpdates: lastMaintenance && updatesIn(lastMaintenance.description),
    maintenanceFailure:
      lastMaintenance?.state === 'Failed'
        ? lastMaintenance.failureReason || 'It gives no reason.'
        : undefined,
  };
  return {
    createdAt: metadata.creationTimestamp,
    observedGeneration: status.observedGeneration,
    outcome,
    ...omitBy(details, isUndefined),
  };
}

function outcomeOf(shoot: LiveShoot): Revision['outcome'] {
  if (shoot.metadata.deletionTimestamp) return 'deleting';
  if (hasFailed(shoot)) return 'failed';
  return shoot.status.lastOperation?.state === 'Succeeded' &&
    isStatusCurrent(shoot)
    ? 'succeeded'
    : 'open';
}
