import { get, has } from 'lodash';
import {
  invalidValue,
  notAllowed,
  oneOf,
  required,
  type FieldError,
} from '../../kubernetes/fieldErrors';
import { checkMetadata } from '../../kubernetes/metadataRules';
import { operationAnnotation, type Generation, type Shoot } from '../types';
import { checkCidrs } from './networkRules';
import { checkSchedules, checkWindow } from './scheduleRules';
import { minorOf } from './versions';
import { checkWorkers } from './workerRules';

/** The Kubernetes minor from which each field is refused. */
const refusedFrom = {
  'spec.kubernetes.kubeControllerManager.podEvictionTimeout': 33,
  'spec.kubernetes.clusterAutoscaler.maxEmptyBulkDelete': 33,
  'spec.cloudProfileName': 34,
  'spec.secretBindingName': 34,
  'spec.addons': 35,
  'spec.kubernetes.kubeAPIServer.enableAnonymousAuthentication': 35,
  'spec.kubernetes.kubeAPIServer.watchCacheSizes.default': 35,
  'spec.kubernetes.kubeScheduler.kubeMaxPDVols': 35,
};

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
const operations = ['maintain', 'reconcile', 'retry'];

function checkRetiredFields(shoot: Shoot): FieldError[] {
  const dnsSecrets = (shoot.spec.dns?.providers ?? []).map(
    (_, index): [string, number] => [
      `spec.dns.providers[${index}].secretName`,
      35,
    ],
  );
  return [...Object.entries(refusedFrom), ...dnsSecrets]
    .filter(
      ([path, minor]) =>
        minorOf(shoot.spec.kubernetes.version) >= minor && has(shoot, path),
    )
    .map(([path, minor]) =>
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
