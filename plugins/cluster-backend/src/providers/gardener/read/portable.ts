import type { JsonObject } from '@backstage/types';
import { clone, get, isEmpty, isPlainObject, set, unset } from 'lodash';
import { formatPath } from '../../shared/findings';

export interface Removal {
  /** Reads `metadata.labels["shoot.gardener.cloud/status"]`. */
  path: string;
  /** A sentence that says why the field is no part of a spec. */
  reason: string;
}

interface Field {
  segments: string[];
  reason: string;
}

const serverMetadata = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
  'selfLink',
];

const forbidden: Field[] = [
  {
    segments: ['metadata', 'name'],
    reason: 'The name is given beside the spec.',
  },
  {
    segments: ['metadata', 'generateName'],
    reason: 'The name is given beside the spec.',
  },
  {
    segments: ['metadata', 'namespace'],
    reason: 'The target decides the namespace.',
  },
  ...serverMetadata.map(key => ({
    segments: ['metadata', key],
    reason: 'The server sets it.',
  })),
  {
    segments: ['metadata', 'finalizers'],
    reason: 'Finalizers belong to the controllers that set them.',
  },
  {
    segments: ['metadata', 'ownerReferences'],
    reason: 'It would tie the cluster to the life of another object.',
  },
  { segments: ['status'], reason: 'Gardener reports the status.' },
];

/** These go with their last field. Inner ones come first. */
const containers = [
  'metadata.labels',
  'metadata.annotations',
  'metadata',
  'spec.dns',
];

/** Outer ones come first. */
const editedMaps = ['spec', ...containers.toReversed()];

const slipwayKey = /^slipway\.io\//;
const gardenerLabel = /^([^/]+\.)?gardener\.cloud\//;
// Other groups, such as authentication.gardener.cloud, hold a user's settings, and so do the
// grace periods and delays, whose names end in -seconds.
const controlAnnotation =
  /^((shoot|confirmation|deletion|maintenance)\.)?(gardener\.cloud|garden\.sapcloud\.io)\/(?!.*-seconds$)/;

/**
 * The spec of a whole Shoot, fit to create another from, and what was taken out.
 * It shares with the Shoot the parts that lose nothing.
 */
export function toPortable(shoot: JsonObject): {
  spec: JsonObject;
  removed: Removal[];
} {
  const fields = [...forbiddenFields(shoot), ...exportedFields(shoot)];
  const spec = clone(shoot);
  for (const path of editedMaps) {
    const map = get(spec, path);
    if (map) set(spec, path, clone(map));
  }
  for (const { segments } of fields) unset(spec, segments);
  for (const path of containers) {
    if (isEmpty(get(spec, path)) && !isEmpty(get(shoot, path)))
      unset(spec, path);
  }
  return { spec, removed: fields.map(toRemoval) };
}

/** What an intent's spec may not hold. */
export function forbiddenPaths(spec: JsonObject): Removal[] {
  return forbiddenFields(spec).map(toRemoval);
}

function forbiddenFields(shoot: JsonObject): Field[] {
  const mark = 'Keys under slipway.io/ are set by Slipway.';
  return [
    ...present(shoot, forbidden),
    ...metadataKeys(shoot, 'labels', slipwayKey, mark),
    ...metadataKeys(shoot, 'annotations', slipwayKey, mark),
    ...metadataKeys(
      shoot,
      'annotations',
      controlAnnotation,
      'Gardener sets this annotation or takes it as a command.',
    ),
  ];
}

/** What an intent may set on purpose, but an export holds only as a trace of its origin. */
function exportedFields(shoot: JsonObject): Field[] {
  const fields: Field[] = [
    {
      segments: [
        'metadata',
        'annotations',
        'kubectl.kubernetes.io/last-applied-configuration',
      ],
      reason: 'It is the copy that kubectl keeps of the old Shoot.',
    },
    {
      segments: ['spec', 'seedName'],
      reason: 'Gardener picks a seed for each new cluster.',
    },
  ];
  if (hasGeneratedDomain(shoot)) {
    fields.push({
      segments: ['spec', 'dns', 'domain'],
      reason: 'Gardener generates this domain from the name and the project.',
    });
  }
  if (get(shoot, 'spec.cloudProfile.name')) {
    fields.push({
      segments: ['spec', 'cloudProfileName'],
      reason:
        'Gardener refuses a new Shoot with both profile fields, so only spec.cloudProfile is kept.',
    });
  }
  return [
    ...metadataKeys(
      shoot,
      'labels',
      gardenerLabel,
      'Gardener sets this label.',
    ),
    ...present(shoot, fields),
  ];
}

/** A generated domain reads `<name>.<project>.<default domain>` and needs no provider. */
function hasGeneratedDomain(shoot: JsonObject): boolean {
  const domain: unknown = get(shoot, 'spec.dns.domain');
  const providers: unknown = get(shoot, 'spec.dns.providers');
  const hasOwnProvider =
    Array.isArray(providers) &&
    providers.some(each => each?.primary || each?.type === 'unmanaged');
  if (typeof domain !== 'string' || hasOwnProvider) return false;

  const [name, project] = domain.split('.');
  const namespace = get(shoot, 'metadata.namespace');
  // Generated namespaces end in a suffix that is no part of the project's name.
  const isProjectNamespace =
    typeof namespace === 'string' &&
    (namespace === project || `${namespace}-`.startsWith(`garden-${project}-`));
  return (
    name === get(shoot, 'metadata.name') &&
    (isProjectNamespace ||
      get(shoot, 'status.technicalID') === `shoot--${project}--${name}`)
  );
}

function present(shoot: JsonObject, fields: Field[]): Field[] {
  return fields.filter(({ segments }) => get(shoot, segments) !== undefined);
}

function metadataKeys(
  shoot: JsonObject,
  map: 'labels' | 'annotations',
  pattern: RegExp,
  reason: string,
): Field[] {
  const entries = get(shoot, ['metadata', map]);
  return Object.keys(isPlainObject(entries) ? entries : {})
    .filter(key => pattern.test(key))
    .map(key => ({ segments: ['metadata', map, key], reason }));
}

function toRemoval({ segments, reason }: Field): Removal {
  return { path: formatPath(segments), reason };
}
