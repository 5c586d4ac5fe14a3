import type { JsonObject, JsonValue } from '@backstage/types';
import cloneDeep from 'lodash/cloneDeep';
import get from 'lodash/get';
import isEmpty from 'lodash/isEmpty';
import isPlainObject from 'lodash/isPlainObject';
import pickBy from 'lodash/pickBy';
import set from 'lodash/set';
import toPath from 'lodash/toPath';
import unset from 'lodash/unset';

// A spec may come from a file or a link, so nothing here counts on its shape.
// Paths read like those of findings: `spec.provider.workers[0].name`.

export function isObject(value: unknown): value is JsonObject {
  return isPlainObject(value);
}

export function valueAt(spec: JsonObject, path: string): JsonValue | undefined {
  return get(spec, path);
}

export function textAt(spec: JsonObject, path: string): string | undefined {
  const value = valueAt(spec, path);
  return value === undefined || typeof value === 'object'
    ? undefined
    : String(value);
}

export function numberAt(spec: JsonObject, path: string): number | undefined {
  const value = valueAt(spec, path);
  return typeof value === 'number' ? value : undefined;
}

export function listAt(spec: JsonObject, path: string): JsonValue[] {
  const value = valueAt(spec, path);
  return Array.isArray(value) ? value : [];
}

/** The path of each entry of a list. */
export function itemPaths(spec: JsonObject, path: string): string[] {
  return listAt(spec, path).map((_, index) => `${path}[${index}]`);
}

function remove(spec: JsonObject, keys: string[]): void {
  const parentKeys = keys.slice(0, -1);
  const parent: unknown = get(spec, parentKeys);
  unset(spec, keys);
  const inList = Array.isArray(get(spec, parentKeys.slice(0, -1)));
  if (isObject(parent) && isEmpty(parent) && !inList) remove(spec, parentKeys);
}

/**
 * A copy with the values at the given paths, and all else as it was. An
 * undefined value removes its field, and the objects that held only that.
 */
export function withValues(
  spec: JsonObject,
  values: Record<string, JsonValue | undefined>,
): JsonObject {
  const copy = cloneDeep(spec);
  for (const [path, value] of Object.entries(values)) {
    if (value !== undefined) set(copy, path, value);
    else if (valueAt(copy, path) !== undefined) remove(copy, toPath(path));
  }
  return copy;
}

/** Sets only those of the paths that have no value yet. */
export function withMissing(
  spec: JsonObject,
  values: Record<string, JsonValue | undefined>,
): JsonObject {
  return withValues(
    spec,
    pickBy(values, (_, path) => valueAt(spec, path) === undefined),
  );
}

export function withItem(
  spec: JsonObject,
  path: string,
  item: JsonValue,
): JsonObject {
  return withValues(spec, { [path]: [...listAt(spec, path), item] });
}

export function withoutItem(
  spec: JsonObject,
  path: string,
  index: number,
): JsonObject {
  const rest = listAt(spec, path).filter((_, other) => other !== index);
  return withValues(spec, { [path]: rest.length > 0 ? rest : undefined });
}
