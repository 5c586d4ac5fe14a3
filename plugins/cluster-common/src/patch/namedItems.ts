import type { JsonObject, JsonValue } from '@backstage/types';

export type NamedItem = JsonObject & { name: string };

export function isObject(value: JsonValue | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isNamedItem(value: JsonValue): value is NamedItem {
  return isObject(value) && typeof value.name === 'string';
}

/** The items by name, if the value is a list whose items each have a name of their own. */
export function namedItems(
  value: JsonValue | undefined,
): Map<string, NamedItem> | undefined {
  if (!Array.isArray(value) || !value.every(isNamedItem)) {
    return undefined;
  }
  const items = new Map(value.map(item => [item.name, item]));
  return items.size === value.length ? items : undefined;
}

/** Keys are users' text, and may be `constructor` or `toString`. */
export function fieldOf(
  value: JsonValue | undefined,
  key: string,
): JsonValue | undefined {
  return isObject(value) && Object.hasOwn(value, key)
    ? (value[key] ?? undefined)
    : undefined;
}
