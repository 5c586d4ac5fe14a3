import { toError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { maxImportBytes } from '@slipway/plugin-cluster-common';
import isEmpty from 'lodash/isEmpty';
import {
  type Document,
  LineCounter,
  parseDocument,
  stringify,
  visit,
} from 'yaml';
import { isObject } from './paths';

export const tooLarge = `This is larger than the limit of ${maxImportBytes / 2 ** 20} MB.`;

export function isTooLarge(content: string | Blob): boolean {
  const blob = typeof content === 'string' ? new Blob([content]) : content;
  return blob.size > maxImportBytes;
}

export function writeSpec(spec: JsonObject): string {
  return stringify(spec, { aliasDuplicateObjects: false, lineWidth: 0 });
}

interface Problem {
  offset: number;
  message: string;
}

function problemsOf(document: Document): Problem[] {
  const problems = [...document.errors, ...document.warnings].map(
    ({ pos, code, message }) => ({
      offset: pos[0],
      message:
        code === 'MULTIPLE_DOCS'
          ? 'This view holds one document. Import a file that has several.'
          : message,
    }),
  );
  visit(document, {
    Alias(_, { range }) {
      problems.push({
        offset: range?.[0] ?? 0,
        message: 'Write the value out: this view takes no aliases.',
      });
    },
    Scalar(_, { value, source, range }) {
      if (
        typeof value === 'number' &&
        (!Number.isFinite(value) || source !== String(value))
      ) {
        const message = `${source} would be read as the number ${value}. Put it in quotes if it is text.`;
        problems.push({ offset: range?.[0] ?? 0, message });
      }
    },
  });
  return problems;
}

export type ReadSpec =
  { spec: JsonObject; problem?: never } | { spec?: never; problem: string };

/** Reads what is typed into the YAML view, or says why it cannot. */
export function readSpec(text: string): ReadSpec {
  if (isTooLarge(text)) return { problem: tooLarge };
  try {
    const lineCounter = new LineCounter();
    const document = parseDocument(text, {
      lineCounter,
      prettyErrors: false,
      resolveKnownTags: false,
    });
    const [first] = problemsOf(document);
    if (first)
      return {
        problem: `Line ${lineCounter.linePos(first.offset).line}: ${first.message}`,
      };
    const spec: unknown = document.toJS();
    return isObject(spec) && !isEmpty(spec)
      ? { spec }
      : { problem: 'Expected fields, such as "spec:".' };
  } catch (error) {
    return { problem: `This cannot be read: ${toError(error).message}` };
  }
}
