import {
  forbidden,
  internalError,
  invalid,
  StatusError,
} from '../../kubernetes/errors';
import {
  aggregate,
  describe,
  invalidValue,
  notAllowed,
  type FieldError,
} from '../../kubernetes/fieldErrors';
import type { Store } from '../../kubernetes/Store';
import { projects } from '../landscape/projects';
import { shoots } from '../resources';
import {
  controllerUser,
  finalizer,
  shareSecret,
  type Binding,
  type Generation,
  type ProfileSpec,
  type Shoot,
} from '../types';
import { syncProfileFields } from './defaults';
import { checkFields } from './fieldRules';
import { checkDisjoint } from './networkRules';
import { checkOpenStack } from './openStackRules';
import { checkAgainstProfile } from './profileRules';
import { findBinding, findProfile } from './references';
import { resolveImages, resolveVersion } from './resolve';
import { advanceGeneration, checkUpdate } from './updateRules';

export interface Admission {
  generation: Generation;
  store: Store;
  shoot: Shoot;
  old?: Shoot;
  user: string;
}

const nameLimit = 21;

function refusal({ shoot }: Admission, cause: string): StatusError {
  return forbidden(shoots, shoot.metadata.name, cause);
}

function forbid(admission: Admission, errors: FieldError[]): void {
  if (!errors.length) return;
  // The older release prints Go's slice, with no commas between errors.
  throw refusal(
    admission,
    admission.generation === 'v1.107'
      ? `[${errors.map(describe).join(' ')}]`
      : aggregate(errors),
  );
}

function profileOf({ store, shoot }: Admission): ProfileSpec {
  const { spec, notFound } = findProfile(store, shoot);
  if (!spec)
    throw internalError(`could not find referenced cloud profile: ${notFound}`);
  return spec;
}

function references(admission: Admission): void {
  const { store, shoot } = admission;
  const profile = findProfile(store, shoot);
  if (!profile.spec)
    throw refusal(
      admission,
      `could not find cloudProfileSpec from the shoot cloudProfile reference: ${profile.notFound}`,
    );
  const { notFound } = findBinding(store, shoot);
  if (notFound) throw refusal(admission, notFound);
}

function profileChoice({ store, shoot, old }: Admission): void {
  const plainError = (message: string): StatusError =>
    new StatusError(500, message, { reason: undefined });
  if (!old && shoot.spec.cloudProfileName && shoot.spec.cloudProfile)
    throw plainError(
      'new shoot can only specify either cloudProfileName or cloudProfile reference',
    );
  if (old && findProfile(store, old).root !== findProfile(store, shoot).root) {
    throw plainError(
      'cloud profile reference change is invalid: The cloud profile reference must remain within the same hierarchy',
    );
  }
}

function nameLength({ generation, shoot, old }: Admission): void {
  const [project, { name }] = [projects[generation].name, shoot.metadata];
  if (old || project.length + name.length <= nameLimit) return;
  throw invalid(shoots, name, [
    invalidValue(
      'name',
      name,
      `the length of the shoot name and the project name must not exceed ${nameLimit} characters (project: ${project}; shoot: ${name})`,
    ),
  ]);
}

function seedChoice(admission: Admission): void {
  const { shoot, old, user } = admission;
  if (user === controllerUser || shoot.spec.seedName === old?.spec.seedName)
    return;
  throw refusal(
    admission,
    old
      ? `spec.seedName '${old.spec.seedName ?? 'nil'}' cannot be changed to '${shoot.spec.seedName ?? 'nil'}' by patching the shoot, please use the shoots/binding subresource`
      : `user "${user}" is not allowed to set .spec.seedName for "shoots"`,
  );
}

function bindingMigration(admission: Admission): void {
  const { store, shoot, old } = admission;
  const [from, to] = [
    old?.spec.secretBindingName,
    shoot.spec.credentialsBindingName,
  ];
  if (!from || !to || shoot.spec.secretBindingName) return;
  const { namespace } = shoot.metadata;
  const before = store.get<Binding>('SecretBinding', namespace, from);
  const after = store.get<Binding>('CredentialsBinding', namespace, to);
  if (before && after && !shareSecret(before, after))
    throw refusal(
      admission,
      'it is not allowed to change the referenced Secret when migrating from SecretBindingName to CredentialsBindingName',
    );
}

function profileRules(admission: Admission): FieldError[] {
  const { store, shoot, old } = admission;
  return [
    ...checkDisjoint(shoot.spec),
    ...checkAgainstProfile(shoot, old, profileOf(admission)),
    ...findBinding(store, shoot).mismatch,
  ];
}

function olderProfile(admission: Admission): void {
  const { shoot, old } = admission;
  const profile = profileOf(admission);
  forbid(admission, resolveImages(shoot, old, profile));
  forbid(admission, [
    ...resolveVersion(shoot, profile, ['supported', 'deprecated']),
    ...profileRules(admission),
  ]);
}

function newerResolution(admission: Admission): void {
  const { shoot, old } = admission;
  const profile = profileOf(admission);
  forbid(admission, [
    ...resolveVersion(shoot, profile, ['supported']),
    ...resolveImages(shoot, old, profile),
  ]);
}

function newerProfile(admission: Admission): void {
  forbid(admission, profileRules(admission));
}

function fields({ generation, shoot, old }: Admission): void {
  if (old) advanceGeneration(shoot, old);
  syncProfileFields(shoot, old);
  const errors = [
    ...checkFields(shoot, generation),
    ...(old ? checkUpdate(shoot, old) : []),
  ];
  if (!old && shoot.metadata.finalizers?.includes(finalizer))
    errors.push(
      notAllowed(
        'metadata.finalizers',
        `finalizer "${finalizer}" cannot be added on creation`,
      ),
    );
  if (errors.length) throw invalid(shoots, shoot.metadata.name, errors);
}

function webhook(admission: Admission): void {
  const errors = checkOpenStack(
    admission.shoot,
    admission.old,
    profileOf(admission),
  );
  if (errors.length) {
    throw new StatusError(
      403,
      `admission webhook "validator.admission-openstack.extensions.gardener.cloud" denied the request: ${aggregate(errors)}`,
    );
  }
}

/** The first stage that fails gives the answer, so the order decides which problem a client hears of. */
export const stages: Record<
  Generation,
  Array<(admission: Admission) => void>
> = {
  'v1.107': [
    references,
    profileChoice,
    nameLength,
    seedChoice,
    bindingMigration,
    olderProfile,
    fields,
    webhook,
  ],
  'v1.149': [
    profileChoice,
    newerResolution,
    fields,
    references,
    nameLength,
    seedChoice,
    bindingMigration,
    newerProfile,
    webhook,
  ],
};
