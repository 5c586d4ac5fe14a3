import type { JsonObject, JsonValue } from '@backstage/types';
import { error, info } from '../../shared/findings';
import type {
  SourceMap,
  SourceNode,
  SourceScalar,
} from '../../shared/sourceTree';
import { shorten } from './manifest';
import {
  isInMetadataMap,
  isText,
  numberProblem,
  placeholderIn,
  type Path,
} from './scalars';

/** A finding whose path is not yet formatted, since most of a flood is never shown. */
export interface Note {
  report: typeof error;
  code: string;
  path: Path;
  line: number;
  message: string;
}

/** Gives each value the type that Gardener expects, and notes those that cannot be used. */
export class Converter {
  readonly notes: Note[] = [];
  private readonly isRendered: boolean;

  constructor(isRendered: boolean) {
    this.isRendered = isRendered;
  }

  map({ entries }: SourceMap, parent: Path): JsonObject {
    const fields: [string, JsonValue][] = [];
    for (const [key, node] of entries) {
      const path = [...parent, shorten(key)];
      this.checkPlaceholder(key, path, node.line);
      const value = this.value(node, path);
      if (value !== null) {
        fields.push([key, value]);
      } else {
        const message = 'This field has no value, so it was left out.';
        this.notes.push({
          report: info,
          code: 'field-removed',
          path,
          line: node.line,
          message,
        });
      }
    }
    return Object.fromEntries(fields);
  }

  private value(node: SourceNode, path: Path): JsonValue {
    if (node.kind === 'map') return this.map(node, path);
    if (node.kind === 'scalar') return this.scalar(node, path);
    return node.items.map((item, index) => this.value(item, [...path, index]));
  }

  private scalar(node: SourceScalar, path: Path): JsonValue {
    const { value, line } = node;
    if (value === null)
      return isInMetadataMap(path) && !this.isRendered ? '' : null;
    if (typeof value === 'string') {
      if (!node.isTagged) this.checkPlaceholder(value, path, line);
      return value;
    }
    if (isText(path)) return node.spelling ?? String(value);

    const problem = numberProblem(node);
    if (problem) {
      const message = `${shorten(node.spelling ?? String(value))} ${problem}`;
      this.notes.push({
        report: error,
        code: 'number-ambiguous',
        path,
        line,
        message,
      });
    }
    return value;
  }

  private checkPlaceholder(text: string, path: Path, line: number): void {
    const placeholder = placeholderIn(text, path, this.isRendered);
    if (placeholder) {
      const message = `${shorten(placeholder)} is an unfilled placeholder. Write the real value in its place, or !!str before a value that is meant as it stands.`;
      this.notes.push({
        report: error,
        code: 'placeholder-unfilled',
        path,
        line,
        message,
      });
    }
  }
}
