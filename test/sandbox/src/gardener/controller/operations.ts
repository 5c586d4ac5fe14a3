import { timestamp } from '../../kubernetes/objects';
import { rotationSettled } from '../rotation';
import type { Operation, Shoot, ShootStatus } from '../types';
import { conditionsAt, metConstraints, withNodesMissing } from './conditions';
import { failureOf } from './failures';

/** An operation moves in this many equal steps. */
export const stepCount = 10;
const failsAt = 30;
const stallsAt = 70;

export interface Trouble {
  /** The error code with which operations fail. */
  errorCode?: string;
  /** The generation whose operation never finishes. */
  stalledGeneration?: number;
}

const tasks = {
  up: [
    'Deploying Shoot namespace in Seed',
    'Deploying Shoot infrastructure',
    'Waiting until shoot infrastructure has been reconciled',
    'Waiting until main and event etcd report readiness',
    'Waiting until Kubernetes API server rolled out',
    'Deploying shoot control plane components',
    'Configuring shoot worker pools',
    'Waiting until shoot worker nodes have been reconciled',
    'Deploying shoot system components',
    'Waiting until the tunnel to the nodes is up',
  ],
  hibernate: [
    'Scaling down the worker pools',
    'Waiting until all nodes are gone',
    'Hibernating control plane',
  ],
  delete: [
    'Cleaning Kubernetes resources',
    'Destroying shoot workers',
    'Deleting Kubernetes API server',
    'Destroying shoot infrastructure',
    'Deleting shoot namespace in Seed',
  ],
};

function taskAt(
  { spec }: Shoot,
  type: Operation['type'],
  progress: number,
): string {
  const reconciling = spec.hibernation?.enabled ? tasks.hibernate : tasks.up;
  const flow = type === 'Delete' ? tasks.delete : reconciling;
  return flow[Math.floor((progress / 100) * flow.length)];
}

function processing(
  shoot: Shoot,
  type: Operation['type'],
  progress: number,
): ShootStatus {
  const comingUp =
    type === 'Create' ||
    (type === 'Reconcile' &&
      shoot.status?.hibernated &&
      !shoot.spec.hibernation?.enabled);
  return {
    ...shoot.status,
    ...(comingUp && { conditions: conditionsAt(shoot, progress) }),
    lastOperation: {
      type,
      state: 'Processing',
      progress,
      description: taskAt(shoot, type, progress),
      lastUpdateTime: timestamp(),
    },
  };
}

function nextType({ metadata, status }: Shoot): Operation['type'] {
  if (metadata.deletionTimestamp) return 'Delete';
  const last = status?.lastOperation;
  return !last || (last.type === 'Create' && last.state !== 'Succeeded')
    ? 'Create'
    : 'Reconcile';
}

export function pending(shoot: Shoot, description: string): ShootStatus {
  return {
    ...shoot.status,
    lastOperation: {
      type: 'Create',
      state: 'Pending',
      progress: 0,
      description,
      lastUpdateTime: timestamp(),
    },
  };
}

/** Gardener records the generation when work starts, not when it ends. */
export function started(shoot: Shoot, project: string): ShootStatus {
  const { name, uid, generation } = shoot.metadata;
  return {
    ...processing(shoot, nextType(shoot), 0),
    observedGeneration: generation,
    hibernated: shoot.status?.hibernated ?? false,
    seedName: shoot.spec.seedName,
    technicalID: `shoot--${project}--${name}`,
    uid,
  };
}

export function failed(
  shoot: Shoot,
  type: Operation['type'],
  code: string,
): ShootStatus {
  const { state, description: cause } = failureOf(code);
  const taskID = taskAt(shoot, type, failsAt - 100 / stepCount);
  const description = `task "${taskID}" failed: ${cause}`;
  const lastUpdateTime = timestamp();
  return {
    ...shoot.status,
    lastOperation: {
      type,
      state,
      progress: failsAt,
      description:
        state === 'Error'
          ? `${description} Operation will be retried.`
          : description,
      lastUpdateTime,
    },
    lastErrors: [{ description, taskID, codes: [code], lastUpdateTime }],
  };
}

export function succeeded(shoot: Shoot, type: Operation['type']): ShootStatus {
  const { hibernation, dns } = shoot.spec;
  const description = `Shoot cluster has been successfully ${type === 'Delete' ? 'deleted' : 'reconciled'}. This is a stand-in: no machines exist.`;
  return {
    ...shoot.status,
    lastOperation: {
      type,
      state: 'Succeeded',
      progress: 100,
      description,
      lastUpdateTime: timestamp(),
    },
    lastErrors: undefined,
    credentials: rotationSettled(shoot),
    hibernated: hibernation?.enabled ?? false,
    conditions: conditionsAt(shoot, 100),
    constraints: metConstraints(shoot),
    advertisedAddresses: [
      { name: 'external', url: `https://api.${dns?.domain}` },
    ],
  };
}

/** The status some steps on, or nothing when the operation is over, is stalled or meets the same error again. */
export function advanced(
  shoot: Shoot,
  { type, state, progress }: Operation,
  { errorCode, stalledGeneration }: Trouble,
  steps = 1,
): ShootStatus | undefined {
  if (state !== 'Processing' && state !== 'Error') return undefined;
  const next = progress + (100 * steps) / stepCount;
  if (errorCode && next >= failsAt) {
    const repeated =
      state === 'Error' &&
      shoot.status?.lastErrors?.[0]?.codes?.includes(errorCode);
    return repeated ? undefined : failed(shoot, type, errorCode);
  }
  if (stalledGeneration === shoot.metadata.generation && next >= stallsAt) {
    return progress >= stallsAt
      ? undefined
      : {
          ...processing(shoot, type, stallsAt),
          conditions: withNodesMissing(shoot),
        };
  }
  return next >= 100 ? succeeded(shoot, type) : processing(shoot, type, next);
}
