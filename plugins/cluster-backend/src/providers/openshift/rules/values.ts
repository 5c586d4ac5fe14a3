import type { JsonObject, JsonValue } from '@backstage/types';
import { isEmpty, isPlainObject } from 'lodash';

export function isObject(value: unknown): value is JsonObject {
  return isPlainObject(value);
}

/** To the installer, a key with nothing in it is a key left out. Items of lists keep their places. */
export function withoutBlanks(object: JsonObject): JsonObject {
  const tidy = (value: JsonValue): JsonValue => {
    if (Array.isArray(value)) return value.map(tidy);
    return isObject(value) ? withoutBlanks(value) : value;
  };
  return Object.fromEntries(
    Object.entries(object)
      .map(([key, value]) => [key, tidy(value ?? null)] as const)
      .filter(([, value]) =>
        typeof value === 'object' ? !isEmpty(value) : value !== '',
      ),
  );
}

/** A pull secret or a private key, wherever it was pasted. */
export function isSecretText(text: string): boolean {
  return /"auths"\s*:|PRIVATE KEY-----|PuTTY-User-Key-File/.test(text);
}

/** A proxy's address without a user and password. */
export function withoutSignIn(url: string): string {
  return url.replace(/^(\w+:\/\/)?.*@/s, '$1');
}

export function hasPlaceholder(text: string): boolean {
  return /\$\{|\{\{/.test(text);
}
