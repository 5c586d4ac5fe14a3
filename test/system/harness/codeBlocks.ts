import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from './folders';

export interface CodeBlock {
  /** The last one above it. */
  heading: string;
  language: string;
  /** The file that it belongs in. */
  title?: string;
  text: string;
}

const headingOrBlock =
  /^#+ (?<heading>[^\n]+)$|^ *```(?<language>\w+)(?: title="(?<title>[^"]+)")?\n(?<text>.*?)^ *```$/gms;

/** Of a page of the manual, in order. */
export function readCodeBlocks(page: string): CodeBlock[] {
  const markdown = readFileSync(join(repository, page), 'utf8');
  let heading = '';
  return [...markdown.matchAll(headingOrBlock)].flatMap(({ groups }) => {
    const { language, title, text } = groups!;
    heading = groups!.heading ?? heading;
    return language ? [{ heading, language, title, text }] : [];
  });
}
