import { get } from 'lodash';
import {
  invalidValue,
  notAllowed,
  oneOf,
  required,
  type FieldError,
} from '../../kubernetes/fieldErrors';
import { checkMetadata } from '../../kubernetes/metadataRules';
import { retiredFieldsOf } from '../retiredFields';
import { rotationOperations, rotationRefusals } from '../rotation';
import { operationAnnotation, type Generation, type Shoot } from '../types';
import { checkCidrs } from './networkRules';
import { checkSchedules, checkWindow } from './scheduleRules';
import { minorOf } from './versions';
import { checkWorkers } from './workerRules';

const needWorkers = [
  'secretBindingName',
  'credentialsBindingName',
  'addons',
  'networking.type',
  'networking.pods',
  'networking.nodes',
  'provider.infrastructureConfig',
  'provider.controlPlaneConfig',
];
const operations = ['maintain', 'reconcile', 'retry', ...rotationOperations];

function checkRetiredFields(shoot: Shoot): FieldError[] {
  return retiredFieldsOf(shoot).map(([path, minor]) =>
    notAllowed(
      path,
      `for Kubernetes versions >= 1.${minor}, ${path.split('.').at(-1)} field is no longer supported`,
    ),
  );
}

function checkWithWorkers(
  { spec }: Shoot,
  generation: Generation,
): FieldError[] {
  const errors = checkWorkers(spec.provider.workers ?? []);
  if (!spec.secretBindingName && !spec.credentialsBindingName)
    errors.push(
      required(
        'spec.secretBindingName',
        'must be set when credentialsBindingName is not',
      ),
    );
  if (spec.secretBindingName && spec.credentialsBindingName)
    errors.push(
      notAllowed(
        'spec.secretBindingName',
        'is incompatible with credentialsBindingName',
      ),
    );
  if (!spec.networking?.type)
    errors.push(
      required('spec.networking.type', 'networking type must be provided'),
    );
  if (
    generation === 'v1.149' &&
    spec.purpose !== 'evaluation' &&
    Object.values(spec.addons ?? {}).some(({ enabled }) => enabled)
  ) {
    errors.push(
      notAllowed(
        'spec.addons',
        'addons can only be enabled on shoots with .spec.purpose=evaluation',
      ),
    );
  }
  return errors;
}

function checkWorkerless({ spec }: Shoot): FieldError[] {
  return needWorkers
    .filter(path => get(spec, path) !== undefined)
    .map(path =>
      notAllowed(
        `spec.${path}`,
        'this field should not be set for workerless Shoot clusters',
      ),
    );
}

/** The rules that need nothing but the Shoot. */
export function checkFields(
  shoot: Shoot,
  generation: Generation,
): FieldError[] {
  const { metadata, spec } = shoot;
  const availability = spec.controlPlane?.highAvailability;
  const errors = [
    ...checkMetadata(metadata),
    ...oneOf(
      `metadata.annotations[${operationAnnotation}]`,
      metadata.annotations?.[operationAnnotation],
      operations,
    ),
    ...rotationRefusals(shoot).map(cause =>
      notAllowed(`metadata.annotations[${operationAnnotation}]`, cause),
    ),
    ...oneOf('spec.purpose', spec.purpose, [
      'development',
      'evaluation',
      'production',
      'testing',
    ]),
    ...oneOf(
      'spec.controlPlane.highAvailability.failureTolerance.type',
      availability && (availability.failureTolerance?.type ?? ''),
      ['node', 'zone'],
    ),
    ...(spec.provider.workers?.length
      ? checkWithWorkers(shoot, generation)
      : checkWorkerless(shoot)),
    ...checkRetiredFields(shoot),
    ...checkCidrs(spec),
    ...checkWindow(spec),
    ...checkSchedules(spec),
  ];
  if (metadata.name.includes('--'))
    errors.push(
      invalidValue(
        'metadata.name',
        metadata.name,
        'name may not contain two consecutive hyphens',
      ),
    );
  if (!spec.region)
    errors.push(required('spec.region', 'must specify a region'));
  if (!spec.provider.type)
    errors.push(required('spec.provider.type', 'must specify a provider type'));
  if (
    spec.kubernetes.enableStaticTokenKubeconfig &&
    minorOf(spec.kubernetes.version) >= 27
  ) {
    errors.push(
      invalidValue(
        'spec.kubernetes.enableStaticTokenKubeconfig',
        true,
        'for Kubernetes versions >= 1.27, enableStaticTokenKubeconfig field cannot be set to true',
      ),
    );
  }
  return errors;
}
