import type { JsonObject, JsonValue } from '@backstage/types';
import { isPlainObject, set, unset } from 'lodash';
import type { z } from 'zod';

export interface LenientResult<Value> {
  /** The fields that the schema models, where they are well formed. */
  value: Value;
  /** The whole input, less what is malformed. */
  wellFormed: JsonObject;
  issues: z.core.$ZodIssue[];
}

/**
 * Parses as much as it can, so that one wrong field hides nothing else. Every
 * field of the schema must be optional, or have a default.
 */
export function parseLeniently<Value>(
  schema: z.ZodType<Value>,
  input: JsonObject,
): LenientResult<Value> {
  const wellFormed = withoutNulls(input);
  const first = schema.safeParse(wellFormed);
  if (first.success) return { value: first.data, wellFormed, issues: [] };

  const { issues } = first.error;
  for (const issue of issues) {
    const { path } = issue;
    if (typeof path.at(-1) !== 'number') {
      unset(wellFormed, path);
    } else if (issue.code === 'invalid_type' && issue.expected === 'object') {
      // The other items keep their places, and so their paths.
      set(wellFormed, path, {});
    } else {
      unset(wellFormed, path.slice(0, -1));
    }
  }
  return { value: schema.parse(wellFormed), wellFormed, issues };
}

/** A copy. To Kubernetes, a key with no value is a key left out. */
function withoutNulls(object: JsonObject): JsonObject {
  const copy = (value: JsonValue): JsonValue => {
    if (Array.isArray(value)) return value.map(copy);
    return isPlainObject(value) ? withoutNulls(value as JsonObject) : value;
  };
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) =>
      value === null || value === undefined ? [] : [[key, copy(value)]],
    ),
  );
}
