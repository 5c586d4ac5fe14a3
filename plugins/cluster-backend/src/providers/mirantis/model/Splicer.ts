import { isMap, isScalar, type ParsedNode } from 'yaml';
import { type Entry, entriesOf } from './ClassFile';
import { inlineYaml } from './values';

export interface Tree {
  [key: string]: string | true | Tree;
}

function isFlow(node: ParsedNode | null): boolean {
  return isMap(node) && Boolean(node.flow);
}

function flowEntries(tree: Tree): string[] {
  return Object.entries(tree).map(([key, value]) =>
    typeof value === 'object'
      ? `${key}: {${flowEntries(value).join(', ')}}`
      : `${key}: ${inlineYaml(value)}`,
  );
}

/** Collects changes to single entries of a YAML text, and touches no other character. */
export class Splicer {
  readonly #text: string;
  readonly #eol: string;
  readonly #useBlocks: boolean;
  readonly #splices: { from: number; to: number; text: string }[] = [];

  /** With `useBlocks`, text of several lines is written as a `|` block where there can be one. */
  constructor(text: string, { useBlocks }: { useBlocks: boolean }) {
    this.#text = text;
    this.#eol = /\r?\n/.exec(text)?.[0] ?? '\n';
    this.#useBlocks = useBlocks;
  }

  result(): string {
    return this.#splices
      .toSorted((a, b) => b.from - a.from)
      .reduce(
        (whole, { from, to, text }) =>
          whole.slice(0, from) + text + whole.slice(to),
        this.#text,
      );
  }

  /** Adds entries to the map that `owner` has, or to the document. */
  add(map: ParsedNode | null, owner: Entry | undefined, tree: Tree): void {
    const [first] = entriesOf(map);
    if (map && isFlow(map)) {
      const at = map.range[0] + 1;
      this.#splice(at, at, flowEntries(tree).join(', ') + (first ? ', ' : ''));
    } else if (owner) {
      if (isScalar(map) && map.source) {
        this.#splice(this.#afterColon(owner), this.#endOf(owner), '');
      }
      // At the top, since the end may be in a block scalar.
      const at = this.#lineEnd(this.#afterColon(owner));
      const indent = first ? this.#indentOf(first) : this.#indentOf(owner) + 2;
      this.#splice(at, at, this.#blockEntries(tree, indent));
    } else {
      const at = this.#text.replace(/\r?\n$/, '').length;
      const added = this.#blockEntries(tree, first ? this.#indentOf(first) : 0);
      this.#splice(at, at, at > 0 ? added : added.trimStart() + this.#eol);
    }
  }

  /** A comment after the old value stays. */
  replace(map: ParsedNode | null, entry: Entry, value: string | true): void {
    const [head, body] = isFlow(map)
      ? [inlineYaml(value), '']
      : this.#scalar(value, this.#indentOf(entry));
    const end = this.#endOf(entry);
    const lineEnd = this.#lineEnd(end);
    const rest = this.#text.slice(end, lineEnd);
    const from = this.#afterColon(entry);
    if (body) this.#splice(from, lineEnd, ` ${head}${rest}${body}`);
    else this.#splice(from, end, ` ${head}`);
  }

  remove(owner: Entry, entries: Entry[]): void {
    const { value: map } = owner;
    for (const entry of entries) {
      const [start, end] = [entry.key.range[0], this.#endOf(entry)];
      if (isFlow(map)) {
        const comma = /^\s*, ?/.exec(this.#text.slice(end))?.[0] ?? '';
        this.#splice(start, end + comma.length, '');
      } else {
        const lineBreak = this.#text.lastIndexOf('\n', start);
        const from = lineBreak - Number(this.#text[lineBreak - 1] === '\r');
        this.#splice(from, this.#lineEnd(end), '');
      }
    }
    // Left without a value it would be null, which Reclass does not merge as an empty map.
    if (!isFlow(map) && entries.length === entriesOf(map).length) {
      const at = this.#afterColon(owner);
      this.#splice(at, at, ' {}');
    }
  }

  #splice(from: number, to: number, text: string): void {
    this.#splices.push({ from, to, text });
  }

  /** Each line follows its line break, so a file that ends without one still does. */
  #blockEntries(tree: Tree, indent: number): string {
    return Object.entries(tree)
      .map(([key, value]) => {
        const start = `${this.#eol}${' '.repeat(indent)}${key}:`;
        return typeof value === 'object'
          ? start + this.#blockEntries(value, indent + 2)
          : `${start} ${this.#scalar(value, indent).join('')}`;
      })
      .join('');
  }

  #scalar(value: string | true, indent: number): [head: string, body: string] {
    if (value === true || !value.endsWith('\n') || !this.#useBlocks) {
      return [inlineYaml(value), ''];
    }
    const lines = value.slice(0, -1).split('\n');
    const margin = ' '.repeat(indent + 2);
    return [
      '|',
      lines.map(line => this.#eol + (line && margin + line)).join(''),
    ];
  }

  #indentOf({ key }: Entry): number {
    const start = this.#text.lastIndexOf('\n', key.range[0]) + 1;
    return this.#text.slice(start, key.range[0]).replace('\ufeff', '').length;
  }

  #afterColon({ key }: Entry): number {
    return this.#text.indexOf(':', key.range[1]) + 1;
  }

  #endOf(entry: Entry): number {
    const { value } = entry;
    return !value || value.range[0] === value.range[1]
      ? this.#afterColon(entry)
      : this.#text.slice(0, value.range[1]).trimEnd().length;
  }

  #lineEnd(offset: number): number {
    return offset + this.#text.slice(offset).search(/\r?\n|$/);
  }
}
