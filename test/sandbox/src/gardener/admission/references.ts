import { invalidValue, type FieldError } from '../../kubernetes/fieldErrors';
import type { Store } from '../../kubernetes/Store';
import type {
  Binding,
  CloudProfile,
  NamespacedCloudProfile,
  ProfileSpec,
  Shoot,
} from '../types';

export interface ProfileLookup {
  spec?: ProfileSpec;
  /** The CloudProfile that it is, or extends. */
  root?: string;
  notFound: string;
}

export function findProfile(
  store: Store,
  { metadata, spec }: Shoot,
): ProfileLookup {
  const { kind = 'CloudProfile', name = spec.cloudProfileName ?? '' } =
    spec.cloudProfile ?? {};
  const notFound = `${kind.toLowerCase()}.core.gardener.cloud "${name}" not found`;
  if (kind === 'CloudProfile')
    return {
      spec: store.get<CloudProfile>(kind, undefined, name)?.spec,
      root: name,
      notFound,
    };
  const profile =
    kind === 'NamespacedCloudProfile'
      ? store.get<NamespacedCloudProfile>(kind, metadata.namespace, name)
      : undefined;
  return {
    spec: profile?.status.cloudProfileSpec,
    root: profile?.spec.parent.name,
    notFound,
  };
}

/** `notFound` is set when the Shoot names a binding that does not exist. */
export function findBinding(
  store: Store,
  { metadata, spec }: Shoot,
): { notFound?: string; mismatch: FieldError[] } {
  const [kind, group, name] = spec.secretBindingName
    ? ['SecretBinding', 'core', spec.secretBindingName]
    : ['CredentialsBinding', 'security', spec.credentialsBindingName];
  if (!name) return { mismatch: [] };
  const type = store.get<Binding>(kind, metadata.namespace, name)?.provider
    .type;
  if (!type)
    return {
      notFound: `${kind.toLowerCase()}.${group}.gardener.cloud "${name}" not found`,
      mismatch: [],
    };
  return {
    mismatch:
      type === spec.provider.type
        ? []
        : [
            invalidValue(
              'spec.provider.type',
              spec.provider.type,
              `provider type in shoot must match provider type of referenced ${kind}: "${type}"`,
            ),
          ],
  };
}
