import type { Finding } from '@slipway/plugin-cluster-common';
import type { ReadResult } from '../../provider';
import { error, formatPath, info, warning } from '../../shared/findings';
import { child, textOf, type SourceMap } from '../../shared/sourceTree';
import { Converter, type Note } from './Converter';
import { shorten } from './manifest';
import { toPortable } from './portable';

const apiVersion = 'core.gardener.cloud/v1beta1';
const maxNotes = 50;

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
      ![1, 2, 3].some(length => gone.has(formatPath(path.slice(0, length)))),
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
