import { setImmediate } from 'node:timers/promises';
import {
  Composer,
  Lexer,
  LineCounter,
  Parser,
  type CST,
  type Document,
  type ErrorCode,
  type YAMLError,
} from 'yaml';
import { maxNesting } from './limits';
import { errorAt, type SourceNode } from './sourceTree';
import { nestingError } from './TreeMeter';
import { YamlTreeBuilder } from './YamlTreeBuilder';

/** More than a megabyte of exports has, in YAML or JSON. */
const maxTokens = 500_000;
const tokensPerTurn = 5_000;

const misaligned =
  'Check that it lines up with its neighbours, that each key ends in ": ", and that text with ": " in it is in quotes.';

const causes: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'A backslash in double quotes starts an unknown escape.',
  BAD_INDENT: 'The indentation is wrong, or a bracket before it is not closed.',
  BAD_SCALAR_START: 'Text that starts with a symbol needs quotes.',
  BLOCK_AS_IMPLICIT_KEY: misaligned,
  BLOCK_IN_FLOW: 'A comma or a closing bracket is missing.',
  MULTILINE_IMPLICIT_KEY: misaligned,
  TAB_AS_INDENT: 'It is indented with a tab. Use spaces.',
};

/** What a line that does not parse may really be. */
const lookalikes: [RegExp, string][] = [
  [/^\s*```/, 'Remove the Markdown fences (```) and the text around them.'],
  [/^(<{7}|={7}|>{7})/, 'It holds an unresolved merge conflict.'],
  [/\{\{|\{%/, 'It is a template ({{ }}). Render it first.'],
  [/\$\{/, 'It holds an unfilled placeholder (${ }). Write the real value.'],
  [/^\s*\/[/*]/, 'Only "#" starts a comment.'],
  [/\u00a0/, 'It has non-breaking spaces. Use plain ones.'],
];

/**
 * Reads YAML or JSON as kubectl does, and leaves out empty documents.
 * Throws an `InputError` with the line and the cause.
 *
 * @param fileLine - Where a line of the text stands in the file that embeds it.
 */
export async function readYamlDocuments(
  text: string,
  fileLine: (line: number) => number = line => line,
): Promise<SourceNode[]> {
  const lines = new LineCounter();
  const lineAt = (offset: number): number =>
    fileLine(lines.linePos(offset).line);
  lines.addNewLine(0);

  // The builder checks keys and resolves aliases: the library takes quadratic time over both.
  const builder = new YamlTreeBuilder(lineAt);
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const parser = new Parser(lines.addNewLine);
  const documents: SourceNode[] = [];

  function syntaxError(error: YAMLError): Error {
    const { line } = lines.linePos(error.pos[0]);
    const source = text.slice(
      lines.lineStarts[line - 1],
      lines.lineStarts[line],
    );
    return errorAt(fileLine(line), describe(error, source));
  }
  function compose(tokens: Iterable<CST.Token>): void {
    for (const token of tokens) {
      collect(withoutStackTraces(() => [...composer.next(token)]));
      // Ending here reports the error, which would otherwise wait for the end of the document.
      if (token.type === 'error') collect(composer.end(true));
    }
  }
  function collect(composed: Iterable<Document.Parsed>): void {
    for (const { errors, contents } of composed) {
      if (errors.length > 0) {
        throw syntaxError(errors[0]);
      }
      const node = contents && builder.build(contents);
      if (node && !(node.kind === 'scalar' && node.value === null)) {
        documents.push(node);
      }
    }
  }

  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    compose(parser.next(lexeme));
    // Besides the open collections, the stack holds the document and a scalar.
    if (parser.stack.length > maxNesting + 2) {
      throw nestingError(lineAt(parser.offset));
    }
    if (++count > maxTokens) {
      throw errorAt(lineAt(parser.offset), 'The file holds too many values.');
    }
    if (count % tokensPerTurn === 0) await setImmediate();
  }
  compose(parser.end());
  collect(composer.end());
  return documents;
}

/** The library makes an Error of every mistake, and their stack traces can take seconds. */
function withoutStackTraces<T>(run: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return run();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The library's own messages can quote the file, which may hold a Secret. */
function describe({ code, message }: YAMLError, source: string): string {
  const cause =
    lookalikes.find(([pattern]) => pattern.test(source))?.[1] ??
    causes[code] ??
    (code === 'MISSING_CHAR'
      ? `${message}.`
      : 'Something is out of place here. Check the indentation, quotes and brackets.');
  return `This is not valid YAML or JSON. ${cause}`;
}
