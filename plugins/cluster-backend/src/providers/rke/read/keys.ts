import { snakeCase } from 'lodash';
import {
  errorAt,
  textOf,
  type SourceMap,
  type SourceNode,
} from '../../shared/sourceTree';

const mostFields = 200;

/** Where RKE's YAML is not the snake case of Rancher's names. */
const irregular = new Map([
  ['kube_api', 'kube-api'],
  ['kube_controller', 'kube-controller'],
  ['s_3_backup_config', 's3backupconfig'],
  ['s_3_backupconfig', 's3backupconfig'],
  ['ecr_credential_plugin', 'ecrCredentialPlugin'],
  ['stub_domains', 'stubdomains'],
  ['upstream_nameservers', 'upstreamnameservers'],
  ['reverse_cidrs', 'reversecidrs'],
]);

/** The key as RKE's YAML has it. */
export function rkeKey(key: string): string {
  if (!/^[A-Za-z][\w-]{0,63}$/.test(key)) return key;
  const snake = snakeCase(key);
  return irregular.get(snake) ?? (/\d/.test(key) ? key : snake);
}

/** A map's entries under RKE's spellings. A key without a value is left out. */
export function fieldsOf(
  node: SourceNode | undefined,
  what: string,
): SourceMap['entries'] {
  const fields = new Map<string, SourceNode>();
  if (!node || isBlank(node)) return fields;
  if (node.kind !== 'map') {
    throw errorAt(node.line, `${what} must be a map of keys to values.`);
  }
  if (node.entries.size > mostFields) {
    throw errorAt(node.line, `${what} must have at most ${mostFields} keys.`);
  }
  for (const [written, value] of node.entries) {
    if (isBlank(value)) continue;
    const key = rkeKey(written);
    const earlier = fields.get(key);
    if (earlier) {
      throw errorAt(
        value.line,
        `${key} is also set on line ${earlier.line}, in another spelling. Remove one.`,
      );
    }
    fields.set(key, value);
  }
  return fields;
}

export function take(
  fields: SourceMap['entries'],
  key: string,
): SourceNode | undefined {
  const node = fields.get(key);
  fields.delete(key);
  return node;
}

export function isBlank(node: SourceNode): boolean {
  return node.kind === 'scalar' && !textOf(node);
}

/** Refuses a template's `${name}` and `{{ name }}`. */
export function filledText(node: SourceNode | undefined): string | undefined {
  const text = textOf(node);
  if (node && text && /\$\{|\{\{|<%/.test(text)) {
    throw templateError(node.line);
  }
  return text;
}

export function templateError(line: number): Error {
  return errorAt(
    line,
    'This holds an unfilled placeholder, so the file is a template. Render it first, or write the real value.',
  );
}
