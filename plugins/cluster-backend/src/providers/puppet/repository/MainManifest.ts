import { attempt } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import { readText } from './Environment';

/** How the code that runs for a host takes in Hiera's `classes`. */
export type Inclusion = 'merged' | 'first' | 'none';

interface NodeBlock {
  names: string[];
  patterns: string[];
  body: string;
}

const strings = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"/.source;
const regex = /\/((?:\\.|[^/\\\n])+)\//.source;
const nodeName = `(?:${strings}|${regex}|[\\w.-]+)`;
const commentsOutsideStrings = new RegExp(
  `(${strings})|#.*|/\\*[^]*?\\*/`,
  'g',
);
const nodeHeads = new RegExp(
  `(?<=^|\\})[ \\t]*node\\s+(${nodeName}(?:\\s*,\\s*${nodeName})*)[\\s,]*\\{`,
  'gm',
);
const classesCalls =
  /\b(lookup|hiera|hiera_array|hiera_include)[\s({]+(?:['"]?name['"]?\s*=>\s*)?['"]classes['"]([^)]*)/;

/** The site's site.pp and its neighbours, read far enough to tell whether a host gets its `classes`. */
export class MainManifest {
  /** The file to name in a finding. */
  readonly path: string;
  readonly #topScope: string;
  readonly #nodes: NodeBlock[] = [];

  static async read(head: Snapshot, manifest: string): Promise<MainManifest> {
    const isFile = manifest.endsWith('.pp');
    const paths = isFile
      ? [manifest]
      : (head.list(manifest, { recursive: true }) ?? [])
          .filter(({ kind, path }) => kind === 'file' && path.endsWith('.pp'))
          .map(({ path }) => path);
    await head.readAll(paths);
    const texts = await Promise.all(paths.map(path => readText(head, path)));
    return new MainManifest(
      isFile ? manifest : `${manifest}/site.pp`,
      texts.join('\n'),
    );
  }

  private constructor(path: string, text: string) {
    const code = text.replace(commentsOutsideStrings, '$1');
    let topScope = '';
    let offset = 0;
    for (const { 0: whole, 1: list, index } of code.matchAll(nodeHeads)) {
      const end = closingBrace(code, index + whole.length);
      const items = [...list.matchAll(new RegExp(nodeName, 'g'))];
      this.#nodes.push({
        names: items.map(([name]) => name.replace(/['"]/g, '').toLowerCase()),
        patterns: items.flatMap(([, pattern]) => pattern ?? []),
        body: code.slice(index + whole.length, end),
      });
      topScope += code.slice(offset, index);
      offset = end + 1;
    }
    this.path = path;
    this.#topScope = topScope + code.slice(offset);
  }

  /** Puppet compiles nothing for a host that no block matches, once there is any. */
  refuses(certname: string): boolean {
    return this.#nodes.length > 0 && !this.#blockOf(certname);
  }

  inclusionFor(certname: string): Inclusion {
    const code = `${this.#topScope}\n${this.#blockOf(certname)?.body ?? ''}`;
    const [, name, rest] = classesCalls.exec(code) ?? [];
    if (name === 'hiera_include') return 'merged';
    if (!name || !/\b(include|contain)\b/.test(code)) return 'none';
    return name === 'hiera_array' || /\b(unique|deep)\b/.test(rest)
      ? 'merged'
      : 'first';
  }

  #blockOf(certname: string): NodeBlock | undefined {
    const matches = (pattern: string): boolean =>
      attempt(() =>
        new RegExp(pattern.replace('\\A', '^').replace(/\\z/i, '$')).test(
          certname,
        ),
      ) === true;
    return (
      this.#nodes.find(({ names }) => names.includes(certname)) ??
      this.#nodes.find(({ patterns }) => patterns.some(matches)) ??
      this.#nodes.find(({ names }) => names.includes('default'))
    );
  }
}

function closingBrace(code: string, from: number): number {
  const tokens = new RegExp(`${strings}|[{}]`, 'g');
  tokens.lastIndex = from;
  let depth = 1;
  for (const { 0: token, index } of code.matchAll(tokens)) {
    if (token === '{') depth++;
    if (token === '}' && --depth === 0) return index;
  }
  return code.length;
}
