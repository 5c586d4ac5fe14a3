import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import union from 'lodash/union';
import { isObject } from './paths';

type Value = JsonValue | undefined;

/** A list whose entries can be told apart: one object, or objects with names. */
function isItems(list: Value): list is JsonObject[] {
  return (
    Array.isArray(list) &&
    list.length > 0 &&
    list.every(item => isObject(item) && (list.length === 1 || 'name' in item))
  );
}

function namesakeIn(
  list: JsonValue[],
  { name }: JsonObject,
): JsonObject | undefined {
  return list.filter(isObject).find(item => item.name === name);
}

/** What an entry of `list` is in the other: its namesake, or else the renamed entry in its place. */
function counterpart(
  item: JsonObject,
  list: JsonValue[],
  other: JsonObject[],
): JsonObject | undefined {
  const inPlace = other.at(list.indexOf(item));
  return (
    namesakeIn(other, item) ??
    (inPlace && !namesakeIn(list, inPlace) ? inPlace : undefined)
  );
}

function rebaseItems(
  items: JsonValue[],
  before: JsonObject[],
  after: JsonObject[],
): JsonValue[] {
  const moved = items.flatMap((item): JsonValue[] => {
    if (!isObject(item)) return [item];
    // An added entry, such as a worker pool, starts as a copy of the last.
    const old = counterpart(item, items, before) ?? before[before.length - 1];
    const next = counterpart(old, before, after);
    if (next) return [rebase(item, old, next)];
    return isEqual(item, old) ? [] : [item];
  });
  const added = after.filter(
    item => !counterpart(item, after, before) && !namesakeIn(moved, item),
  );
  return [...moved, ...added];
}

function rebaseValue(value: Value, before: Value, after: Value): Value {
  if (isEqual(value, before)) return after;
  if (isObject(value) && isObject(before) && isObject(after))
    return rebase(value, before, after);
  if (Array.isArray(value) && isItems(before) && isItems(after))
    return rebaseItems(value, before, after);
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
