import { mapValues } from 'lodash';
import { timestamp } from '../kubernetes/objects';
import { minorOf } from './admission/versions';
import {
  isInHibernation,
  operationAnnotation,
  type Rotation,
  type Shoot,
  type ShootStatus,
} from './types';

const start = 'rotate-credentials-start';
const complete = 'rotate-credentials-complete';
export const rotationOperations = [start, complete];

const inOneStep = ['sshKeypair', 'observability'];

/** From Kubernetes 1.34 the encryption key's rotation completes by itself. */
function inTwoSteps({ spec }: Shoot): string[] {
  return [
    'certificateAuthorities',
    'serviceAccountKey',
    ...(minorOf(spec.kubernetes.version) < 34 ? ['etcdEncryptionKey'] : []),
  ];
}

function askedOf({ metadata }: Shoot): string {
  return metadata.annotations?.[operationAnnotation] ?? '';
}

export function asksForRotation(shoot: Shoot): boolean {
  return rotationOperations.includes(askedOf(shoot));
}

/** Why Gardener refuses the rotation that a Shoot's annotation asks for. */
export function rotationRefusals(shoot: Shoot): string[] {
  if (!asksForRotation(shoot)) return [];
  const { lastOperation: last, credentials } = shoot.status ?? {};
  const starting = askedOf(shoot) === start;
  const [verb, needed] = starting
    ? ['start', 'Completed']
    : ['complete', 'Prepared'];
  const refusals = inTwoSteps(shoot)
    .filter(
      name => (credentials?.rotation[name]?.phase ?? 'Completed') !== needed,
    )
    .map(
      name =>
        `cannot ${verb} rotation of all credentials if .status.credentials.rotation.${name}.phase is not '${needed}'`,
    );
  const created =
    last?.type === 'Reconcile' ||
    (last?.type === 'Create' && last.state === 'Succeeded');
  if (starting && !created)
    refusals.push(
      'cannot start rotation of all credentials if shoot was not yet created successfully or is not ready for reconciliation',
    );
  if (isInHibernation(shoot))
    refusals.push(
      `operation '${askedOf(shoot)}' is not permitted when shoot is hibernated or is waking up`,
    );
  return refusals;
}

/** The credentials' state once the annotation is taken up. */
export function rotationBegun(shoot: Shoot): ShootStatus['credentials'] {
  const rotation = { ...shoot.status?.credentials?.rotation };
  const now = timestamp();
  const note = (names: string[], news: Rotation): void =>
    names.forEach(name => (rotation[name] = { ...rotation[name], ...news }));
  if (askedOf(shoot) === start) {
    note(inOneStep, { lastInitiationTime: now });
    note([...inTwoSteps(shoot), 'etcdEncryptionKey'], {
      phase: 'Preparing',
      lastInitiationTime: now,
    });
  } else {
    note(inTwoSteps(shoot), {
      phase: 'Completing',
      lastCompletionTriggeredTime: now,
    });
  }
  return { rotation };
}

/** The credentials' state once an operation has succeeded. */
export function rotationSettled(shoot: Shoot): ShootStatus['credentials'] {
  const { credentials } = shoot.status ?? {};
  const now = timestamp();
  const settled = (state: Rotation, name: string): Rotation => {
    const { phase, lastInitiationTime = '', lastCompletionTime = '' } = state;
    if (phase === 'Preparing' && inTwoSteps(shoot).includes(name))
      return { ...state, phase: 'Prepared', lastInitiationFinishedTime: now };
    if (phase === 'Preparing' || phase === 'Completing')
      return {
        phase: 'Completed',
        lastInitiationTime,
        lastCompletionTime: now,
      };
    return !phase && lastCompletionTime < lastInitiationTime
      ? { ...state, lastCompletionTime: now }
      : state;
  };
  return credentials && { rotation: mapValues(credentials.rotation, settled) };
}
