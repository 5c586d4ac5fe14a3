import { once } from 'lodash';
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import type { Node, Parser, ParseState, Tree } from 'web-tree-sitter';
import { errorAt } from '../sourceTree';

/** The parser reports its progress about every hundred steps. */
const reportsPerTurn = 100;
/** Recovery from an error can take quadratic time, and only the first error is wanted. */
const maxReportsAfterError = 20;

const loadParser = once(async (): Promise<() => Parser> => {
  const treeSitter = await import('web-tree-sitter');
  await treeSitter.Parser.init();
  const language = await treeSitter.Language.load(
    await readFile(
      require.resolve('@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm'),
    ),
  );
  return () => new treeSitter.Parser().setLanguage(language);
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
      const tree = parser.parse(text, null, { progressCallback });
      if (tree) return tree;
      if (reportsAfterError > maxReportsAfterError) {
        // The offset counts bytes of UTF-16.
        const line = text.slice(0, errorOffset / 2).split('\n').length;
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

function syntaxError(root: Node): Error {
  let node = root;
  for (let next: Node | undefined = root; next;) {
    node = next;
    next = node.children.find(each => each.hasError);
  }
  const heredoc = node.children.findLast(
    ({ type }) => type === 'heredoc_start',
  );
  if (heredoc) {
    return errorAt(
      lineOf(heredoc),
      'This is not valid Terraform. The heredoc that starts here, or a "${" in it, is not closed.',
    );
  }
  return errorAt(
    lineOf(node),
    'This is not valid Terraform. Check the quotes, brackets and "=" from here on.',
  );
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
