import type { SourceNode, SourceScalar } from '../sourceTree';
import { readYamlDocuments } from '../yaml';

/** A string that remembers what it was made from, so that errors in it can name a line. */
export interface HclString extends SourceScalar {
  value: string;
  /** For each of its lines, the line of the file. */
  lines?: number[];
  /** What `yamlencode` or `jsonencode` was given. */
  encodes?: SourceNode;
}

/** Says why the file alone does not decide a value. */
export class UnknownValueError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

export function isString(node: SourceNode | undefined): node is HclString {
  return node?.kind === 'scalar' && typeof node.value === 'string';
}

/** The YAML or JSON documents in a string. */
export async function decode(text: HclString): Promise<SourceNode[]> {
  if (text.encodes) return [text.encodes];
  return readYamlDocuments(
    text.value,
    line => text.lines?.[line - 1] ?? text.line,
  );
}
