import type { JsonValue } from '@backstage/types';
import { writeYaml } from '../../shared/yaml';

const plainKey = /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z][\w:./-]*$/i;

/**
 * What Hiera has to read for a lookup to give `value`. It expands `%{...}` in every string
 * and nested key, and an eyaml level would decrypt an `ENC[...]` taken from another host's file.
 */
export function asLiteral(value: JsonValue): JsonValue {
  if (typeof value === 'string') return literalText(value);
  if (Array.isArray(value)) return value.map(asLiteral);
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      literalText(key),
      asLiteral(item ?? null),
    ]),
  );
}

export function literalText(text: string): string {
  return text
    .replaceAll('%{', "%{literal('%')}{")
    .replaceAll('ENC[', "ENC%{literal('[')}");
}

/** Ruby takes more for a number or a Boolean than YAML 1.1 does, such as `1,000` and `oFF`, and merges at a quoted `<<`. */
export function writeHiera(
  value: JsonValue,
  { isInline = false } = {},
): string {
  return writeYaml(value, {
    isInline,
    alsoQuote: (text, isKey) => !isKey || !plainKey.test(text),
    needsTag: text => text === '<<',
  });
}
