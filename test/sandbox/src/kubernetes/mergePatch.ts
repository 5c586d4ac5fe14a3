import { isPlainObject } from 'lodash';

/** RFC 7386: maps merge, null removes a key, and anything else, lists included, replaces. */
export function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isPlainObject(patch)) return patch;
  const merged = new Map(
    isPlainObject(target) ? Object.entries(target as object) : [],
  );
  for (const [key, value] of Object.entries(patch as object)) {
    if (value === null) merged.delete(key);
    else merged.set(key, mergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}
