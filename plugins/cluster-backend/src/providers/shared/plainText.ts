import { errorAt, lineAt } from './sourceTree';

/**
 * A user's file without its byte order mark, and with `\n` for every line end.
 * Refuses what a wrong decoding leaves behind, and the escape codes of coloured output.
 */
export function toPlainText(input: string): string {
  const text = input.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const offset = text.search(/[^\P{Cc}\t\n\x7f-\x9f]|\ufffd/u);
  if (offset < 0) return text;
  throw errorAt(
    lineAt(text, offset),
    'This line holds a control character or bytes that are not UTF-8. Save the file as plain UTF-8 text.',
  );
}
