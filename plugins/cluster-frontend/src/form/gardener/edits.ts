import type { JsonObject } from '@backstage/types';
import {
  isObject,
  itemPaths,
  listAt,
  textAt,
  valueAt,
  withItem,
  withValues,
} from '../spec/paths';
import {
  type Profile,
  type Reference,
  type Region,
  firstZoneFor,
  imagesFor,
  paths,
  recommended,
} from './shoot';

// Edits that must touch more than one field to leave a Shoot that makes sense.

export function withProfile(
  spec: JsonObject,
  { kind, name }: Reference,
): JsonObject {
  return withValues(spec, {
    [paths.profile]: { kind, name },
    [paths.profileName]: undefined,
  });
}

export function withBinding(
  spec: JsonObject,
  { kind, name }: Reference,
): JsonObject {
  return withValues(spec, {
    [paths.credentialsBinding]:
      kind === 'CredentialsBinding' ? name : undefined,
    [paths.secretBinding]: kind === 'SecretBinding' ? name : undefined,
  });
}

/** Moves the pools along, since zones belong to one region. */
export function withRegion(spec: JsonObject, region: Region): JsonObject {
  const zones = itemPaths(spec, paths.pools).map(pool => {
    const kept = listAt(spec, `${pool}.zones`).filter(zone =>
      region.zones.some(({ name }) => name === zone),
    );
    const first = firstZoneFor(region, textAt(spec, `${pool}.machine.type`));
    return [`${pool}.zones`, kept.length > 0 ? kept : first && [first]];
  });
  return withValues(spec, {
    [paths.region]: region.name,
    ...Object.fromEntries(zones),
  });
}

/** OpenStack's worker network follows for as long as it is the same range. */
export function withNodeNetwork(
  spec: JsonObject,
  range: string | undefined,
): JsonObject {
  const follows =
    textAt(spec, paths.infrastructure) === 'openstack' &&
    textAt(spec, paths.workerNetwork) === textAt(spec, paths.nodes);
  return withValues(spec, {
    [paths.nodes]: range,
    ...(follows && { [paths.workerNetwork]: range }),
  });
}

export function withMachineType(
  spec: JsonObject,
  pool: string,
  type: Profile['machineTypes'][number],
): JsonObject {
  const architecture = `${pool}.machine.architecture`;
  // Older Gardeners take a pool without an architecture for amd64, whatever its machine type.
  const differs = (textAt(spec, architecture) ?? 'amd64') !== type.architecture;
  return withValues(spec, {
    [`${pool}.machine.type`]: type.name,
    ...(differs && { [architecture]: type.architecture }),
  });
}

/** Takes the image's recommended version. Without a name, Gardener chooses the image. */
export function withImage(
  spec: JsonObject,
  pool: string,
  name: string | undefined,
  profile: Profile | undefined,
): JsonObject {
  const images = profile
    ? imagesFor(profile, textAt(spec, `${pool}.machine.architecture`))
    : [];
  const version = recommended(
    images.find(image => image.name === name)?.versions ?? [],
  );
  return withValues(spec, {
    [`${pool}.machine.image`]: name && { name, ...(version && { version }) },
  });
}

/** Adds a copy of the last pool under a name that is free, also in the spec before any removal. */
export function withAnotherPool(spec: JsonObject, before = spec): JsonObject {
  const pools = itemPaths(spec, paths.pools);
  const names = new Set(
    [spec, before].flatMap(shoot =>
      itemPaths(shoot, paths.pools).map(pool => textAt(shoot, `${pool}.name`)),
    ),
  );
  let number = pools.length + 1;
  while (names.has(`pool-${number}`)) number += 1;
  const last = valueAt(spec, `${paths.pools}[${pools.length - 1}]`);
  return withItem(spec, paths.pools, {
    ...(isObject(last) ? last : { minimum: 1, maximum: 2 }),
    name: `pool-${number}`,
  });
}

/** Gardener reads `1` as a count and `"25%"` as a share, and refuses `"1"`. */
export function countOrShare(
  text: string | undefined,
): number | string | undefined {
  return text && /^\d{1,9}$/.test(text) ? Number(text) : text;
}
