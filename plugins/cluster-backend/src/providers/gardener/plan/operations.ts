import type { Outlook } from '@slipway/plugin-cluster-common';
import { removeDeletionConfirmation } from '@slipway/plugin-cluster-common/internal';
import type { Observation } from '../../provider';
import { minorOf } from '../profile/versions';
import { readShootSpec } from '../shoot';
import { readRevision, type Revision } from '../status/revision';

interface State extends Revision {
  phase: Observation['status']['phase'];
  minor: number;
  meantToSleep: boolean;
}

interface Action {
  id: string;
  title: string;
  description: string;
  /** Why Gardener would ignore or refuse it now. */
  obstacle: (state: State) => string | undefined;
}

const actions: Action[] = [
  {
    id: 'reconcile',
    title: 'Reconcile',
    description:
      'Has Gardener bring the cluster in line with its spec now, without waiting for its next round.',
    obstacle: unlessReady,
  },
  {
    id: 'retry',
    title: 'Retry',
    description: 'Has Gardener try again the operation that it gave up.',
    obstacle: ({ outcome }) =>
      outcome === 'failed'
        ? undefined
        : 'Gardener has not given up on this cluster, so there is nothing to retry.',
  },
  {
    id: 'maintain',
    title: 'Maintain now',
    description:
      'Runs the daily maintenance now: the automatic updates that are switched on, and upgrades of expired versions.',
    obstacle: unlessReady,
  },
  {
    id: 'rotate-credentials-start',
    title: 'Start rotating credentials',
    description:
      'Issues new certificate authorities and keys. The old ones work until the rotation is completed.',
    obstacle: state =>
      unlessReady(state) ?? unlessAwake(state) ?? unlessRotationIsOver(state),
  },
  {
    id: 'rotate-credentials-complete',
    title: 'Complete rotating credentials',
    description:
      'Withdraws the old certificate authorities and keys. Kubeconfigs and tokens from before the rotation stop working.',
    obstacle: state =>
      unlessReady(state) ?? unlessAwake(state) ?? unlessPrepared(state),
  },
  {
    id: 'hibernate',
    title: 'Hibernate',
    description:
      'Removes the nodes and stops the control plane, and with them every workload. Volumes and objects are kept.',
    obstacle: state =>
      state.meantToSleep
        ? 'The cluster is already hibernated, or going to sleep.'
        : obstacleToSleep(state),
  },
  {
    id: 'wake',
    title: 'Wake up',
    description: 'Starts the control plane and the nodes again.',
    obstacle: ({ meantToSleep }) =>
      meantToSleep ? undefined : 'The cluster is already awake, or waking up.',
  },
  {
    id: removeDeletionConfirmation,
    title: 'Remove deletion confirmation',
    description:
      'Takes off the deletion confirmation, so that Gardener guards the cluster against deletion again.',
    obstacle: ({ deletionConfirmed }) =>
      deletionConfirmed ? undefined : 'No deletion confirmation is set.',
  },
];

export function actionsFor(observation: Observation): Outlook['actions'] {
  const spec = readShootSpec(observation.spec);
  const state: State = {
    ...readRevision(observation),
    phase: observation.status.phase,
    minor: minorOf(spec.kubernetes?.version) ?? 0,
    meantToSleep: spec.hibernation?.enabled ?? false,
  };
  return actions.map(({ obstacle, ...action }) => {
    const reason =
      state.outcome === 'deleting'
        ? 'The cluster is being deleted.'
        : obstacle(state);
    return { ...action, allowed: !reason, ...(reason && { reason }) };
  });
}

export function obstacleToSleep(revision: Revision): string | undefined {
  const { staysAwake, accountKeyRotation, etcdKeyRotation } = revision;
  if (staysAwake) {
    return `Gardener could not wake this cluster again, so it refuses to hibernate it. ${staysAwake}`;
  }
  return [accountKeyRotation, etcdKeyRotation].some(phase =>
    /^(Preparing|Completing)/.test(phase ?? ''),
  )
    ? 'Gardener is rotating the credentials. Hibernate the cluster when that step has ended.'
    : undefined;
}

function unlessReady({ outcome, phase, asked }: State): string | undefined {
  if (outcome === 'failed') {
    return 'Gardener has given up on this cluster, and ignores this until it is retried.';
  }
  if (phase === 'creating') return 'The cluster is still being created.';
  // A retry of a Shoot that has not failed is never taken up.
  return asked && asked !== 'retry'
    ? `Gardener has yet to take up the operation "${asked}". Wait until it has.`
    : undefined;
}

function unlessAwake({ meantToSleep, hibernated }: State): string | undefined {
  return meantToSleep || hibernated
    ? 'Credentials cannot be rotated while the cluster is hibernated. Wake it first.'
    : undefined;
}

function unlessRotationIsOver(state: State): string | undefined {
  const { authorityRotation, accountKeyRotation, etcdKeyRotation } = state;
  return [authorityRotation, accountKeyRotation, etcdKeyRotation].some(
    phase => phase && phase !== 'Completed',
  )
    ? 'A rotation is under way. Complete it before starting another.'
    : undefined;
}

function unlessPrepared(state: State): string | undefined {
  const phases = [
    state.authorityRotation,
    state.accountKeyRotation,
    // From Kubernetes 1.34 on, this one completes by itself.
    ...(state.minor < 34 ? [state.etcdKeyRotation] : []),
  ];
  return phases.every(phase => phase === 'Prepared')
    ? undefined
    : 'No rotation is ready to be completed. Start one, and wait until it is prepared.';
}
