import type { JsonValue } from '@backstage/types';
import type { CloudOption } from '@slipway/plugin-cluster-common/internal';
import { textOf, type SourceNode } from '../../sourceTree';

const templated = /\$\{|\{\{|<%|^\$\(?[A-Z_]+\)?$/;
export const exampleValue = /^(x{3,}[x-]*|<[^<>]*>)$/i;
const switches: [RegExp, boolean][] = [
  [/^(true|yes|on|1)$/i, true],
  [/^(false|no|off|0)$/i, false],
];

/** Why what a file has for an option is no value of it at all. */
export function refusalOf(
  { type }: CloudOption,
  node: SourceNode,
): { code: string; cause: string } | undefined {
  const code = 'option-invalid';
  const text = textOf(node) ?? '';
  if (node.kind !== 'scalar') {
    return { code, cause: 'takes one value, not a list or a map.' };
  }
  if (templated.test(text)) {
    return {
      code: 'placeholder',
      cause:
        'holds an unfilled placeholder, so this is a template. Render it first, or write the real value.',
    };
  }
  if (node.value === true && !node.spelling && type !== 'boolean') {
    return { code, cause: 'has no value. Put "=" and the value after it.' };
  }
  return undefined;
}

/** Text that does not fit the type stays text, for the check to refuse. */
export function typed({ type, choices }: CloudOption, text: string): JsonValue {
  if (type === 'boolean') {
    return switches.find(([words]) => words.test(text))?.[1] ?? text;
  }
  if (type === 'integer') return /^\d{1,9}$/.test(text) ? Number(text) : text;
  const bare = text.replaceAll(' ', '').toLowerCase();
  return choices?.find(choice => choice.toLowerCase() === bare) ?? text;
}

/** Rancher's exports spell out what is not set. */
export function isZero(
  { key, type, defaultsOn }: CloudOption,
  value: JsonValue,
): boolean {
  // The external controller always uses Octavia, so that `false` needs its warning.
  if (defaultsOn || key === 'use-octavia') return false;
  if (type === 'boolean') return value === false;
  if (type === 'text') return value === '';
  return value === 0 || value === '' || value === '0' || value === '0s';
}

/** What reaches the nodes of a text that RKE writes there with `echo -e`. */
export function afterEcho(text: string): string {
  return text.replaceAll('\\\\', '\\');
}
