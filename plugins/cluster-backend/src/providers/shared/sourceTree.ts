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

export function toJson(
  node: SourceNode,
  convert: (scalar: SourceScalar, path: (string | number)[]) => JsonValue = ({
    value,
  }) => value,
): JsonValue {
  const path: (string | number)[] = [];
  function descend(key: string | number, next: SourceNode): JsonValue {
    path.push(key);
    const value = visit(next);
    path.pop();
    return value;
  }
  function visit(current: SourceNode): JsonValue {
    if (current.kind === 'scalar') return convert(current, path);
    if (current.kind === 'list') {
      return current.items.map((item, index) => descend(index, item));
    }
    return Object.fromEntries(
      [...current.entries].map(([key, value]) => [key, descend(key, value)]),
    );
  }
  return visit(node);
}
