import { once } from 'lodash';
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import {
  Language,
  Parser,
  type Node,
  type ParseState,
  type Tree,
} from 'web-tree-sitter';
import { maxNesting } from '../limits';
import { errorAt, lineAt } from '../sourceTree';
import { nestingError } from '../TreeMeter';

/** A megabyte of ordinary Terraform has about 50,000 brackets, commas and operators. */
const maxSymbols = 100_000;
/** The parser reports its progress about every hundred steps. */
const reportsPerTurn = 100;
/** Recovery from an error can take quadratic time, and only the first error is wanted. */
const maxReportsAfterError = 20;

/** The WebAssembly is compiled when the first Terraform file arrives. */
const loadParser = once(async (): Promise<() => Parser> => {
  await Parser.init();
  const language = await Language.load(
    await readFile(
      require.resolve('@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm'),
    ),
  );
  return () => new Parser().setLanguage(language);
});

export interface Block {
  type: string;
  labels: string[];
  line: number;
  /** The expression of each attribute. */
  attributes: Map<string, Node>;
}

/** Whether the first thing after the comments is the head of a block. */
export function looksLikeHcl(text: string): boolean {
  const comment = /\s*(?:(?:#|\/\/).*|\/\*[^]*?\*\/)/y;
  let start = 0;
  while (comment.test(text)) start = comment.lastIndex;
  return /^\s*[a-z_]+(\s*\{|[ \t]+"|([ \t]+[\w-]+){1,2}[ \t]*\{)/.test(
    text.slice(start),
  );
}

/** Hands the file's top-level blocks to `use`. Their nodes are freed when it ends. */
export async function withHclBlocks<T>(
  text: string,
  use: (blocks: Block[]) => Promise<T>,
): Promise<T> {
  checkComplexity(text);
  const tree = await parse(text);
  try {
    if (tree.rootNode.hasError) throw syntaxError(tree.rootNode);
    const blocks = statements(tree.rootNode).filter(
      node => node.type === 'block',
    );
    return await use(blocks.map(toBlock));
  } finally {
    tree.delete();
  }
}

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

/** The children that mean something: no comments, brackets or quotes. */
export function partsOf(node: Node): Node[] {
  return node.namedChildren.filter(
    ({ type }) => !/^comment$|_(start|end)$/.test(type),
  );
}

async function parse(text: string): Promise<Tree> {
  const parser = (await loadParser())();
  // The grammar trips over an escape after a "$" or "%", so the parser is shown none.
  let source = text.replace(/\$\$\{|%%\{/g, '___');
  const read = (index: number): string => source.slice(index, index + 1024);
  let reports = 0;
  let reportsAfterError = 0;
  let errorOffset = 0;
  // Returning true pauses the parser, and the next call to it resumes.
  const progressCallback = (state: ParseState): boolean => {
    if (!state.hasError) reportsAfterError = 0;
    else if (reportsAfterError++ === 0) errorOffset = state.currentOffset;
    return (
      ++reports % reportsPerTurn === 0 ||
      reportsAfterError > maxReportsAfterError
    );
  };
  try {
    for (;;) {
      const tree = parser.parse(read, null, { progressCallback });
      if (tree) {
        // The nodes get their text through `read` too.
        source = text;
        return tree;
      }
      if (reportsAfterError > maxReportsAfterError) {
        // The offset counts bytes of UTF-16.
        const line = lineAt(text, errorOffset / 2);
        throw errorAt(
          line,
          'This is not valid Terraform, here or just before.',
        );
      }
      await setImmediate();
    }
  } finally {
    parser.delete();
  }
}

/** Refuses early what would cost the parser much memory. Brackets in strings count too, hence the margin. */
function checkComplexity(text: string): void {
  let depth = 0;
  let count = 0;
  for (const { 0: symbol, index } of text.matchAll(/[[\](){},=#?!+*]/g)) {
    if ('[({'.includes(symbol)) depth++;
    else if ('])}'.includes(symbol)) depth = Math.max(0, depth - 1);
    if (depth > 20 * maxNesting) throw nestingError(lineAt(text, index));
    if (++count > maxSymbols) {
      throw errorAt(lineAt(text, index), 'The file holds too many values.');
    }
  }
}

function syntaxError(root: Node): Error {
  let node = root;
  for (;;) {
    const inner = node.children.find(each => each.hasError);
    // What lacks its end is reported where it starts.
    if (!inner || inner.isMissing || inner.type.endsWith('_end')) break;
    node = inner;
  }
  const cause =
    node.type === 'heredoc_template'
      ? 'The heredoc that starts here has no end marker on a line of its own.'
      : 'Check the quotes, brackets and "=" of what starts here.';
  return errorAt(lineOf(node), `This is not valid Terraform. ${cause}`);
}

function statements(node: Node): Node[] {
  const body = node.namedChildren.find(({ type }) => type === 'body');
  return body ? partsOf(body) : [];
}

function toBlock(node: Node): Block {
  const [type, ...labels] = partsOf(node)
    .filter(part => part.type !== 'body')
    .map(part => part.text.replace(/^"|"$/g, ''));
  const attributes = new Map<string, Node>();
  for (const statement of statements(node)) {
    if (statement.type !== 'attribute') continue;
    const [name, expression] = partsOf(statement);
    if (attributes.has(name.text)) {
      throw errorAt(lineOf(name), `"${name.text}" is set twice in this block.`);
    }
    attributes.set(name.text, expression);
  }
  return { type, labels, line: lineOf(node), attributes };
}
