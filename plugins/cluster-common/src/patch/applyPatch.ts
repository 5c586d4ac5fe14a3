import type { JsonObject, JsonValue } from '@backstage/types';
import { z } from 'zod';
import type { Finding } from '../schemas/finding';
import { fieldOf, isNamedItem, isObject, namedItems } from './namedItems';

function merge(target: JsonValue | undefined, patch: JsonValue): JsonValue {
  if (isObject(patch)) {
    return applyPatch(isObject(target) ? target : {}, patch);
  }
  const patchItems = namedItems(patch);
  if (!patchItems?.size) {
    return patch;
  }
  const items = new Map<string, JsonValue>(namedItems(target));
  for (const [name, item] of patchItems) {
    if (item.$patch === 'delete') {
      items.delete(name);
    } else {
      items.set(name, merge(items.get(name), item));
    }
  }
  return [...items.values()];
}

/**
 * Applies a JSON merge patch in which lists of named items merge by name, and
 * an item with `$patch: delete` is removed. Any other list, an empty one too,
 * replaces what is there.
 *
 * @public
 */
export function applyPatch(spec: JsonObject, patch: JsonObject): JsonObject {
  const fields = new Map(Object.entries(spec));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) {
      fields.delete(key);
    } else if (value !== undefined) {
      fields.set(key, merge(fields.get(key), value));
    }
  }
  return Object.fromEntries(fields);
}

function check(
  target: JsonValue | undefined,
  patch: JsonValue | undefined,
  path: (string | number)[],
): Finding[] {
  const refuse = (
    code: string,
    at: (string | number)[],
    message: string,
  ): Finding[] => [
    {
      severity: 'error',
      code,
      path: z.core.toDotPath([...path, ...at]),
      message,
    },
  ];
  if (isObject(patch)) {
    return Object.entries(patch).flatMap(([key, value]) =>
      key === '$patch'
        ? refuse(
            'patch-directive',
            [],
            'The only directive is "$patch: delete", beside the name of an item in a list.',
          )
        : check(fieldOf(target, key), value, [...path, key]),
    );
  }
  if (!Array.isArray(patch)) {
    return [];
  }

  const existing = namedItems(target);
  if (!namedItems(patch)) {
    // It would replace the list, and so drop every item that it does not name.
    return existing?.size || (patch.length > 0 && patch.every(isNamedItem))
      ? refuse(
          'patch-item-unnamed',
          [],
          'Each item of this list needs a name of its own, by which it is merged.',
        )
      : patch.flatMap((item, index) =>
          check(undefined, item, [...path, index]),
        );
  }
  return patch.filter(isNamedItem).flatMap((item, index) => {
    if (item.$patch !== 'delete') {
      return check(existing?.get(item.name), item, [...path, index]);
    }
    return existing?.has(item.name)
      ? []
      : refuse(
          'patch-item-unknown',
          [index, 'name'],
          `There is no "${item.name}" to remove. There is: ${[...(existing?.keys() ?? [])].join(', ') || 'nothing'}.`,
        );
  });
}

/**
 * Finds what would make {@link applyPatch} do something other than was meant.
 * The paths are into the patch.
 *
 * @public
 */
export function checkPatch(spec: JsonObject, patch: JsonObject): Finding[] {
  return check(spec, patch, []);
}
