import { isUndefined, omitBy, uniq } from 'lodash';
import { z } from 'zod';
import type { Observation } from '../../provider';
import { operationAnnotation, stampAnnotation } from '../shoot';
import { hasFailed, isStatusCurrent, type LiveShoot } from './liveShoot';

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
  /** The versions that the last maintenance moved to. */
  maintainedTo: z.array(z.string()).optional(),
  maintenanceFailure: text,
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
    maintainedTo: lastMaintenance && targetsIn(lastMaintenance.description),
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

/** Gardener tells of them only in words: `Updated Kubernetes version from "1.32.3" to "1.32.4"`. */
function targetsIn(description = ''): string[] {
  const matches = description.matchAll(/\bto "?(\d[\w.+-]*\w)/g);
  return uniq([...matches].map(([, version]) => version)).sort();
}
