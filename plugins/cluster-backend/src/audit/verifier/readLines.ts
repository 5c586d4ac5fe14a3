import { StringDecoder } from 'node:string_decoder';
import { maxLineLength } from './exportFormat';

export class LineTooLongError extends Error {
  name = 'LineTooLongError';
  message = `A line is over the limit of ${maxLineLength.toLocaleString('en')} characters.`;
}

/**
 * Yields the trimmed lines that are not blank, those of one chunk at a time,
 * since an `await` for each line costs about as much as hashing it. Unlike
 * `readline`, it stops at a line that would fill the memory.
 */
export async function* readLines(
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<string[]> {
  // A streaming `TextDecoder` is slower. It drops a BOM, but so does `trim`.
  const decoder = new StringDecoder();
  const tidy = (lines: string[]): string[] =>
    lines.map(line => line.trim()).filter(Boolean);
  let unfinished = '';
  for await (const chunk of chunks) {
    const lines = decoder.write(chunk).split(/[\r\n]/);
    lines[0] = unfinished + lines[0];
    if (lines[0].length > maxLineLength) {
      throw new LineTooLongError();
    }
    unfinished = lines.pop()!;
    yield tidy(lines);
  }
  yield tidy([unfinished + decoder.end()]);
}
