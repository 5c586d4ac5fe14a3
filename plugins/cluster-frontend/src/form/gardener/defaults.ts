import type { JsonObject } from '@backstage/types';
import {
  type Environment,
  environmentSchema,
  jsonObjectSchema,
} from '@slipway/plugin-cluster-common';
import type { GardenerOptions } from '@slipway/plugin-cluster-common/internal';
import merge from 'lodash/merge';
import { z } from 'zod';
import { itemPaths, textAt, withMissing } from '../spec/paths';
import { withBinding, withProfile } from './edits';
import {
  type Profile,
  type Region,
  bindingReference,
  bindingsFor,
  firstZoneFor,
  imagesFor,
  isPattern,
  paths,
  profileOf,
  profileReference,
  recommended,
} from './shoot';

const defaultsSchema = z.strictObject({
  /** The default machine type is the smallest with at least this much. */
  machine: z
    .strictObject({ cpus: z.number(), memoryGiB: z.number() })
    .default({ cpus: 2, memoryGiB: 4 }),
  /** Each is part of a Shoot's `spec`. The later ones win. */
  spec: jsonObjectSchema.optional(),
  environments: z.partialRecord(environmentSchema, jsonObjectSchema).optional(),
  targets: z.record(z.string(), jsonObjectSchema).optional(),
});

/** The Shoot field's `ui:options`. */
export const shootOptionsSchema = z.object({
  defaults: defaultsSchema.prefault({}),
});

export type OrganisationDefaults = z.infer<typeof defaultsSchema>;

const openStackApi = 'openstack.provider.extensions.gardener.cloud/v1alpha1';

interface Offer {
  profile: Profile;
  region: Region | undefined;
  machine: OrganisationDefaults['machine'];
}

function completePool(
  spec: JsonObject,
  pool: string,
  { profile, region, machine }: Offer,
): JsonObject {
  const given = (field: string): string | undefined =>
    textAt(spec, `${pool}.machine.${field}`);
  const candidates = profile.machineTypes.filter(({ name, architecture }) =>
    given('type')
      ? name === given('type')
      : architecture === (given('architecture') ?? 'amd64') &&
        firstZoneFor(region, name),
  );
  const type =
    candidates.find(
      ({ cpus, memoryGiB }) =>
        cpus >= machine.cpus && memoryGiB >= machine.memoryGiB,
    ) ?? candidates.at(-1);
  const images = imagesFor(profile, type?.architecture).filter(
    ({ name }) => name === (given('image.name') ?? name),
  );
  const image =
    images.find(({ versions }) =>
      versions.some(({ classification }) => classification === 'supported'),
    ) ?? images.at(0);
  const zone = firstZoneFor(region, type?.name);
  return withMissing(spec, {
    [`${pool}.machine.type`]: type?.name,
    [`${pool}.machine.architecture`]: type?.architecture,
    [`${pool}.machine.image.name`]: image?.name,
    [`${pool}.machine.image.version`]: image && recommended(image.versions),
    [`${pool}.zones`]: zone && [zone],
  });
}

/**
 * The organisation's defaults, completed from what the target offers. Only
 * OpenStack's own settings are known here, so a target without it has none.
 */
export function defaultShoot(
  organisation: OrganisationDefaults,
  options: GardenerOptions,
  { target, environment }: { target: string; environment: Environment },
): JsonObject | undefined {
  let spec: JsonObject = {
    apiVersion: 'core.gardener.cloud/v1beta1',
    kind: 'Shoot',
    spec: merge(
      {},
      organisation.spec,
      organisation.environments?.[environment],
      organisation.targets?.[target],
    ),
  };
  const profile =
    profileOf(spec, options) ??
    options.profiles.find(({ type }) => type === 'openstack');
  if (profile?.type !== 'openstack') return undefined;

  const binding = bindingsFor(profile.type, options).at(0);
  if (!profileReference(spec)) spec = withProfile(spec, profile);
  if (binding && !bindingReference(spec)) spec = withBinding(spec, binding);

  const regionName = textAt(spec, paths.region);
  const region = profile.regions.find(({ name, zones }) =>
    regionName ? name === regionName : zones.length > 0,
  );
  spec = withMissing(spec, {
    [paths.region]: region?.name,
    [paths.version]: recommended(profile.versions),
    [paths.infrastructure]: profile.type,
    'spec.provider.infrastructureConfig.apiVersion': openStackApi,
    'spec.provider.infrastructureConfig.kind': 'InfrastructureConfig',
    [paths.floatingPool]: region?.floatingPools.find(name => !isPattern(name)),
    [paths.workerNetwork]: textAt(spec, paths.nodes),
    'spec.provider.controlPlaneConfig.apiVersion': openStackApi,
    'spec.provider.controlPlaneConfig.kind': 'ControlPlaneConfig',
    [paths.loadBalancer]: region?.loadBalancerProviders.at(0),
  });
  const offer = { profile, region, machine: organisation.machine };
  return itemPaths(spec, paths.pools).reduce(
    (shoot, pool) => completePool(shoot, pool, offer),
    spec,
  );
}
