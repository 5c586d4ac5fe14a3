import type { Readable } from 'node:stream';

const maxLineLength = 16_384;

/** An overlong line is left out whole: cutting it could leave half a secret, which no scrubber knows. */
export async function* readLines(stream: Readable): AsyncGenerator<string> {
  const shown = (line: string): string =>
    line.length > maxLineLength ? '(A very long line is left out.)' : line;
  let rest = '';
  for await (const chunk of stream.setEncoding('utf8')) {
    const lines = (rest + chunk).split(/[\r\n]/);
    rest = lines.pop()!.slice(0, maxLineLength + 1);
    yield* lines.filter(Boolean).map(shown);
  }
  if (rest) yield shown(rest);
}
