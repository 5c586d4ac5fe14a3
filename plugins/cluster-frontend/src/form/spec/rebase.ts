import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import union from 'lodash/union';
import { isObject } from './paths';

type Value = JsonValue | undefined;

function onlyObject(list: Value): JsonObject | undefined {
  return Array.isArray(list) && list.length === 1 && isObject(list[0])
    ? list[0]
    : undefined;
}

function rebaseValue(value: Value, before: Value, after: Value): Value {
  if (isEqual(value, before)) return after;
  if (isObject(value) && isObject(before) && isObject(after))
    return rebase(value, before, after);

  // A list with one default entry, such as a worker pool, is the pattern for all its entries.
  const [itemBefore, itemAfter] = [onlyObject(before), onlyObject(after)];
  if (Array.isArray(value) && itemBefore && itemAfter) {
    return value.map(item =>
      isObject(item) ? rebase(item, itemBefore, itemAfter) : item,
    );
  }
  return value;
}

/** Moves what still has its old default to the new one, and keeps what was changed. */
export function rebase(
  spec: JsonObject,
  before: JsonObject,
  after: JsonObject,
): JsonObject {
  return Object.fromEntries(
    union(Object.keys(spec), Object.keys(after))
      .map(key => [key, rebaseValue(spec[key], before[key], after[key])])
      .filter(([, value]) => value !== undefined),
  );
}
