import type { JsonObject } from '@backstage/types';
import type { GardenerOptions } from '@slipway/plugin-cluster-common/internal';
import { textAt } from '../spec/paths';

export type Profile = GardenerOptions['profiles'][number];
export type Region = Profile['regions'][number];
export type Version = Profile['versions'][number];
export type Binding = GardenerOptions['bindings'][number];

/** Where a Shoot keeps the fields that more than one editor or rule needs. */
export const paths = {
  profile: 'spec.cloudProfile',
  profileName: 'spec.cloudProfileName',
  credentialsBinding: 'spec.credentialsBindingName',
  secretBinding: 'spec.secretBindingName',
  infrastructure: 'spec.provider.type',
  region: 'spec.region',
  purpose: 'spec.purpose',
  version: 'spec.kubernetes.version',
  pools: 'spec.provider.workers',
  networkType: 'spec.networking.type',
  nodes: 'spec.networking.nodes',
  workerNetwork: 'spec.provider.infrastructureConfig.networks.workers',
  floatingPool: 'spec.provider.infrastructureConfig.floatingPoolName',
  loadBalancer: 'spec.provider.controlPlaneConfig.loadBalancerProvider',
  failureTolerance: 'spec.controlPlane.highAvailability.failureTolerance.type',
  window: 'spec.maintenance.timeWindow',
  schedules: 'spec.hibernation.schedules',
} as const;

export interface Reference {
  kind: string;
  name: string;
}

export function profileReference(spec: JsonObject): Reference | undefined {
  const name =
    textAt(spec, `${paths.profile}.name`) ?? textAt(spec, paths.profileName);
  const kind = textAt(spec, `${paths.profile}.kind`) ?? 'CloudProfile';
  return name ? { kind, name } : undefined;
}

export function bindingReference(spec: JsonObject): Reference | undefined {
  const credentials = textAt(spec, paths.credentialsBinding);
  const secret = textAt(spec, paths.secretBinding);
  if (credentials) return { kind: 'CredentialsBinding', name: credentials };
  return secret ? { kind: 'SecretBinding', name: secret } : undefined;
}

export function profileOf(
  spec: JsonObject,
  options: GardenerOptions | undefined,
): Profile | undefined {
  const reference = profileReference(spec);
  return options?.profiles.find(
    ({ kind, name }) => kind === reference?.kind && name === reference.name,
  );
}

export function regionOf(
  spec: JsonObject,
  options: GardenerOptions | undefined,
): Region | undefined {
  return profileOf(spec, options)?.regions.find(
    ({ name }) => name === textAt(spec, paths.region),
  );
}

/** The bindings for an infrastructure. Newer Kubernetes versions refuse a SecretBinding, so those come last. */
export function bindingsFor(
  infrastructure: string | undefined,
  { bindings }: GardenerOptions,
): Binding[] {
  const fitting = bindings.filter(
    ({ types }) =>
      !infrastructure || types.length === 0 || types.includes(infrastructure),
  );
  return [
    ...fitting.filter(({ kind }) => kind === 'CredentialsBinding'),
    ...fitting.filter(({ kind }) => kind === 'SecretBinding'),
  ];
}

/** The newest supported version. Failing that, a deprecated one is safer than a preview. */
export function recommended(versions: readonly Version[]): string | undefined {
  const newest = (wanted: Version['classification']): Version | undefined =>
    versions.find(({ classification }) => classification === wanted);
  return (newest('supported') ?? newest('deprecated') ?? newest('preview'))
    ?.version;
}

/** The images that run on an architecture, each with only the versions that do. */
export function imagesFor(
  profile: Profile,
  architecture: string | undefined,
): Profile['images'] {
  return profile.images
    .map(({ name, versions }) => ({
      name,
      versions: versions.filter(
        ({ architectures }) =>
          !architecture || architectures.includes(architecture),
      ),
    }))
    .filter(({ versions }) => versions.length > 0);
}

export function firstZoneFor(
  region: Region | undefined,
  machineType: string | undefined,
): string | undefined {
  return region?.zones.find(
    zone => !zone.unavailableMachineTypes.some(name => name === machineType),
  )?.name;
}

export function isPattern(floatingPool: string): boolean {
  return floatingPool.includes('*');
}
