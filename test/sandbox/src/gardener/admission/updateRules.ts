import { get, isEqual } from 'lodash';
import { lt, valid } from 'semver';
import {
  immutable,
  notAllowed,
  type FieldError,
} from '../../kubernetes/fieldErrors';
import { asksForRotation } from '../rotation';
import { isInHibernation, operationAnnotation, type Shoot } from '../types';
import { minorOf } from './versions';

const fixedOnceSet = [
  'spec.region',
  'spec.provider.type',
  'spec.networking.type',
  'spec.networking.pods',
  'spec.networking.services',
  'spec.dns.domain',
  'spec.kubernetes.kubeControllerManager.nodeCIDRMaskSize',
];

function checkSleep(shoot: Shoot, old: Shoot): FieldError[] {
  const errors: FieldError[] = [];
  const { controlPlane, hibernation } = shoot.spec;
  if (
    controlPlane?.highAvailability &&
    !old.spec.controlPlane?.highAvailability &&
    isInHibernation(shoot)
  )
    errors.push(
      notAllowed(
        'spec.controlPlane.highAvailability.failureTolerance.type',
        'Shoot is currently hibernated and cannot be scaled up to HA. Please make sure your cluster has woken up before scaling it up to HA',
      ),
    );
  const phase = old.status?.credentials?.rotation.serviceAccountKey?.phase;
  if (
    hibernation?.enabled &&
    !old.spec.hibernation?.enabled &&
    (phase === 'Preparing' || phase === 'Completing')
  )
    errors.push(
      notAllowed(
        'spec.hibernation.enabled',
        `shoot cannot be hibernated when .status.credentials.rotation.serviceAccountKey.phase is "${phase}"`,
      ),
    );
  return errors;
}

export function checkUpdate(shoot: Shoot, old: Shoot): FieldError[] {
  const { spec } = shoot;
  const fixed = [
    ...fixedOnceSet,
    ...(spec.credentialsBindingName ? [] : ['spec.secretBindingName']),
    ...(old.spec.seedName
      ? ['spec.controlPlane.highAvailability.failureTolerance.type']
      : []),
  ];
  const errors = fixed
    .filter(
      path =>
        get(old, path) !== undefined && get(old, path) !== get(shoot, path),
    )
    .map(path => immutable(path, get(shoot, path)));
  const [from, to] = [old.spec.kubernetes.version, spec.kubernetes.version];
  if (valid(to) && lt(to, from))
    errors.push(
      notAllowed(
        'spec.kubernetes.version',
        'kubernetes version downgrade is not supported',
      ),
    );
  if (minorOf(to) > minorOf(from) + 1)
    errors.push(
      notAllowed(
        'spec.kubernetes.version',
        'kubernetes version upgrade cannot skip a minor version',
      ),
    );
  if (old.spec.credentialsBindingName && !spec.credentialsBindingName)
    errors.push(
      notAllowed('spec.credentialsBindingName', 'the field cannot be unset'),
    );
  if (!old.spec.provider.workers?.length !== !spec.provider.workers?.length) {
    errors.push(
      notAllowed(
        'spec.provider.workers',
        'cannot switch between a Shoot with workers and a workerless Shoot',
      ),
    );
  }
  if (old.metadata.deletionTimestamp && !isEqual(spec, old.spec))
    errors.push(
      notAllowed(
        'spec',
        'cannot update shoot spec if deletion timestamp is set',
      ),
    );
  return [...errors, ...checkSleep(shoot, old)];
}

/** Raises the generation when there is work to do, and takes up the operation annotation that asked for it. */
export function advanceGeneration(shoot: Shoot, old: Shoot): void {
  const { metadata, spec } = shoot;
  const last = old.status?.lastOperation;
  const asked =
    last &&
    metadata.annotations?.[operationAnnotation] ===
      (last.state === 'Failed' ? 'retry' : 'reconcile');
  if (asked) delete metadata.annotations?.[operationAnnotation];
  const changed = spec.maintenance?.confineSpecUpdateRollout
    ? !spec.hibernation?.enabled !== !old.spec.hibernation?.enabled
    : !isEqual(spec, old.spec);
  // A rotation's annotation stays for the controller.
  const rotating = last && last.state !== 'Failed' && asksForRotation(shoot);
  if (asked || rotating || changed)
    metadata.generation = (old.metadata.generation ?? 0) + 1;
}
