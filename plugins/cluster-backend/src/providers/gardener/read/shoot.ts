import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { ReadResult } from '../../provider';
import { error, formatPath, info, warning } from '../../shared/findings';
import {
  child,
  textOf,
  type SourceMap,
  type SourceNode,
  type SourceScalar,
} from '../../shared/sourceTree';
import { shorten } from './manifest';
import { toPortable } from './portable';
import {
  isInMetadataMap,
  isText,
  numberProblem,
  placeholderIn,
  type Path,
} from './scalars';

const apiVersion = 'core.gardener.cloud/v1beta1';
const maxNotes = 50;

/** A finding whose path is not yet formatted, since most of a flood is never shown. */
interface Note {
  report: typeof error;
  code: string;
  path: Path;
  line: number;
  message: string;
}

/** One item and what was left out of it, or no item and the reasons. */
export function readShoot(node: SourceMap, isRendered: boolean): ReadResult {
  const problem = outlineProblem(node);
  if (problem) {
    return {
      items: [],
      findings: [error('shoot-invalid', '', `Line ${node.line}: ${problem}`)],
    };
  }

  const converter = new Converter(isRendered);
  const { spec, removed } = toPortable({
    apiVersion,
    kind: 'Shoot',
    ...converter.map(node, []),
  });
  // A placeholder in what is left out, such as the namespace, does no harm.
  const gone = new Set(removed.map(({ path }) => path));
  gone.delete('metadata.name');
  const notes = converter.notes.filter(
    ({ path }) =>
      ![1, 2, 3].some(length =>
        gone.has(
          formatPath(
            path.slice(0, length).map(segment => shorten(String(segment))),
          ),
        ),
      ),
  );

  const errors = notes.filter(({ report }) => report === error);
  if (errors.length > 0) return { items: [], findings: toFindings(errors) };

  const name = textOf(child(node, 'metadata', 'name')) ?? '';
  const source = name ? `"${shorten(name)}"` : `the Shoot on line ${node.line}`;
  const findings = removed
    .filter(({ path }) => path !== 'metadata.name')
    .map(({ path, reason }) =>
      info('field-removed', path, `Left out of ${source}. ${reason}`),
    );
  if (!name) {
    findings.push(
      warning(
        'name-missing',
        'name',
        `Line ${node.line}: This Shoot has no metadata.name. Give it a name.`,
      ),
    );
  }
  return {
    items: [{ name, spec }],
    findings: [...findings, ...toFindings(notes)],
  };
}

function outlineProblem(node: SourceMap): string | undefined {
  const version = textOf(child(node, 'apiVersion')) ?? apiVersion;
  if (version !== apiVersion) {
    return `This Shoot has the apiVersion "${shorten(version)}", but Gardener serves only ${apiVersion}.`;
  }
  const metadata = child(node, 'metadata');
  if (metadata && metadata.kind !== 'map') {
    return 'The metadata of this Shoot has no fields. Check their indentation.';
  }
  if (child(node, 'spec')?.kind !== 'map') {
    return 'This Shoot has no spec with fields under it. Check their indentation, and that the file is complete.';
  }
  return undefined;
}

function toFindings(notes: Note[]): Finding[] {
  const findings = notes
    .slice(0, maxNotes)
    .map(({ report, code, path, line, message }) =>
      report(code, formatPath(path), `Line ${line}: ${message}`),
    );
  if (notes.length > maxNotes) {
    const { report, code, line } = notes[maxNotes];
    findings.push(
      report(
        code,
        '',
        `Line ${line}: ${notes.length - maxNotes} more like these follow.`,
      ),
    );
  }
  return findings;
}

/** Gives each value the type that Gardener expects, and notes those that cannot be used. */
class Converter {
  readonly notes: Note[] = [];
  private readonly isRendered: boolean;

  constructor(isRendered: boolean) {
    this.isRendered = isRendered;
  }

  map({ entries }: SourceMap, parent: Path): JsonObject {
    const fields: [string, JsonValue][] = [];
    for (const [key, node] of entries) {
      const path = [...parent, key];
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
      this.checkPlaceholder(value, path, line);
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
      const message = `${shorten(placeholder)} is an unfilled placeholder. Write the real value in its place.`;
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
