import { InputError } from '@backstage/errors';
import type { JsonPrimitive, JsonValue } from '@backstage/types';

/** A value from a user's file, which remembers where and how it was written. */
export type SourceNode = SourceScalar | SourceList | SourceMap;

export interface SourceScalar {
  kind: 'scalar';
  line: number;
  value: JsonPrimitive;
  /** How a number or boolean was spelled: `1.30`, `no`. */
  spelling?: string;
  /** Marked `!!str`, and so meant as it stands. */
  isTagged?: boolean;
}

export interface SourceList {
  kind: 'list';
  line: number;
  items: SourceNode[];
}

export interface SourceMap {
  kind: 'map';
  line: number;
  entries: Map<string, SourceNode>;
}

export function errorAt(line: number, cause: string): InputError {
  return new InputError(`Line ${line}: ${cause}`);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

export function child(
  node: SourceNode | undefined,
  ...keys: string[]
): SourceNode | undefined {
  return keys.reduce(
    (parent, key) =>
      parent?.kind === 'map' ? parent.entries.get(key) : undefined,
    node,
  );
}

/** A scalar as it was written. Null and collections have no text. */
export function textOf(node: SourceNode | undefined): string | undefined {
  if (node?.kind !== 'scalar' || node.value === null) return undefined;
  return node.spelling ?? String(node.value);
}

export function toJson(node: SourceNode): JsonValue {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(toJson);
  return Object.fromEntries(
    [...node.entries].map(([key, value]) => [key, toJson(value)]),
  );
}
