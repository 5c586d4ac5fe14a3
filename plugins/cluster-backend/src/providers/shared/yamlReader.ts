import { setImmediate } from 'node:timers/promises';
import { Composer, CST, Lexer, LineCounter, Parser, YAMLError } from 'yaml';
import { maxNesting } from './limits';
import { errorAt, type SourceNode } from './sourceTree';
import { YamlTreeBuilder } from './YamlTreeBuilder';

/** The densest real megabyte, a list of exports as JSON on one line, has about 250,000. */
const maxTokens = 500_000;
const tokensPerTurn = 5_000;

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

  function compose(tokens: Iterable<CST.Token>): void {
    for (const token of tokens) collect(composer.next(token));
  }
  function collect(composed: ReturnType<Composer['end']>): void {
    for (const { errors, contents } of composed) {
      if (errors.length > 0) {
        throw errorAt(lineAt(errors[0].pos[0]), describe(errors[0]));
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
      throw errorAt(
        lineAt(parser.offset),
        `Values nest more than ${maxNesting} levels deep.`,
      );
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

function describe({ message }: YAMLError): string {
  return `${message}.`;
}
