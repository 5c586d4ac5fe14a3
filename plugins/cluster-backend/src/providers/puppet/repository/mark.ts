import { InputError } from '@backstage/errors';
import type { JsonObject, JsonValue } from '@backstage/types';
import { difference, flattenDeep, isEmpty, isString, omitBy } from 'lodash';
import { z } from 'zod';
import type { ClusterIdentity, WantedState } from '../data';
import { keys } from '../data/keys';
import { isHash } from '../parameters';
import type { HieraFile } from './HieraFile';

const markSchema = z.object({
  cluster: z.string(),
  id: z.string().optional(),
  keys: z.array(z.string()),
  classes: z.array(z.string()).default([]),
  lookup_options: z.array(z.string()).default([]),
});

/** Names all that Slipway wrote in a host's file, so that all else can be left alone. */
export type Mark = z.infer<typeof markSchema>;

/** Slipway's part of one host's file. */
export interface Share {
  values: JsonObject;
  classes: string[];
  lookupOptions: JsonObject;
}

export const noShare: Share = { values: {}, classes: [], lookupOptions: {} };

function markOf({ data, path }: HieraFile): Mark | undefined {
  const mark = markSchema.optional().safeParse(data[keys.mark]);
  if (mark.success) return mark.data;
  throw new InputError(
    `Somebody has changed ${keys.mark} in ${path}. Put it back as Slipway wrote it.`,
  );
}

export function ownMarkOf(
  file: HieraFile,
  { id }: ClusterIdentity,
): Mark | undefined {
  const mark = markOf(file);
  return id !== undefined && mark?.id === id ? mark : undefined;
}

/** The name of another cluster that has the host. An adoption may take over from an earlier cluster of its own name. */
export function rivalIn(
  file: HieraFile,
  { cluster, adopted }: WantedState,
): string | undefined {
  const name = markOf(file)?.cluster;
  const isOwn = ownMarkOf(file, cluster) || (adopted && name === cluster.name);
  return isOwn ? undefined : name;
}

export function classesOf({ data }: HieraFile): string[] {
  return flattenDeep<unknown>([data[keys.classes]]).filter(isString);
}

export function lookupOptionsOf({ data }: HieraFile): JsonObject {
  const options = data[keys.lookupOptions];
  return isHash(options) ? options : {};
}

/** What the cluster has in the file now. */
export function shareIn(file: HieraFile, cluster: ClusterIdentity): Share {
  const mark = ownMarkOf(file, cluster);
  if (!mark) return noShare;
  return {
    values: only(file.data, mark.keys),
    classes: mark.classes,
    lookupOptions: only(lookupOptionsOf(file), mark.lookup_options),
  };
}

/** The file's data with `share` in place of what the cluster has there. An empty share leaves no mark. */
export function withShare(
  file: HieraFile,
  cluster: ClusterIdentity,
  share: Share,
): JsonObject {
  const old = shareIn(file, cluster);
  if (isEmpty(old.values) && isEmpty(share.values)) return file.data;
  const data: JsonObject = { ...file.data };
  function put(key: string, value: JsonValue): void {
    if (isEmpty(value)) delete data[key];
    else data[key] = value;
  }

  if (old.classes.length + share.classes.length > 0) {
    const gone = difference(old.classes, share.classes);
    const listed = data[keys.classes] ?? [];
    if (isHash(listed)) throw wrongShape(file, keys.classes, 'a list');
    put(keys.classes, [
      ...difference<JsonValue>(Array.isArray(listed) ? listed : [listed], gone),
      ...difference(share.classes, classesOf(file)),
    ]);
  }
  if (!isEmpty({ ...old.lookupOptions, ...share.lookupOptions })) {
    if (!isHash(data[keys.lookupOptions] ?? {}))
      throw wrongShape(file, keys.lookupOptions, 'a mapping');
    const others = without(
      lookupOptionsOf(file),
      Object.keys(old.lookupOptions),
    );
    put(keys.lookupOptions, { ...others, ...share.lookupOptions });
  }
  return {
    ...without(data, [...Object.keys(old.values), keys.mark]),
    ...share.values,
    ...(!isEmpty(share.values) && { [keys.mark]: markFor(cluster, share) }),
  };
}

function wrongShape({ path }: HieraFile, key: string, shape: string): Error {
  return new InputError(
    `Slipway adds to "${key}" in ${path}, which must be ${shape} for that.`,
  );
}

function markFor({ name, id }: ClusterIdentity, share: Share): JsonObject {
  const parts = {
    cluster: name,
    id,
    classes: share.classes,
    lookup_options: Object.keys(share.lookupOptions).sort(),
    keys: Object.keys(share.values).sort(),
  };
  return omitBy(parts, isEmpty);
}

/** Lodash's `pick` and `omit` would take a key with a dot for a path. */
export function only(data: JsonObject, names: string[]): JsonObject {
  return Object.fromEntries(
    Object.entries(data).filter(([key]) => names.includes(key)),
  );
}

export function without(data: JsonObject, names: string[]): JsonObject {
  return Object.fromEntries(
    Object.entries(data).filter(([key]) => !names.includes(key)),
  );
}
