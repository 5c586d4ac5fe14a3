import { InputError } from '@backstage/errors';
import type { JsonObject, JsonValue } from '@backstage/types';
import { castArray, difference, isEmpty, isPlainObject, omitBy } from 'lodash';
import { z } from 'zod';
import type { ClusterIdentity } from '../data';
import { keys } from '../data/keys';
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

export function markOf({ data, path }: HieraFile): Mark | undefined {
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

export function classesOf({ data }: HieraFile): string[] {
  return castArray(data[keys.classes] ?? []).map(String);
}

export function lookupOptionsOf({ data }: HieraFile): JsonObject {
  const options = data[keys.lookupOptions];
  return isPlainObject(options) ? (options as JsonObject) : {};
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
    const present = classesOf(file);
    put(keys.classes, [
      ...difference(present, gone),
      ...difference(share.classes, present),
    ]);
  }
  if (!isEmpty({ ...old.lookupOptions, ...share.lookupOptions })) {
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
