import type { JsonObject, JsonValue } from '@backstage/types';
import { isEmpty, isEqual, isPlainObject, pickBy } from 'lodash';
import {
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { writeHiera } from '../data/hieraText';

type Entry = Pair<ParsedNode, ParsedNode | null>;
type Item = Entry | ParsedNode;
type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

function isMapping(value: unknown): value is JsonObject {
  return isPlainObject(value);
}

/**
 * Changes a YAML text entry by entry, and touches no other character. The text
 * starts with a line break, so that each line follows one and goes with it.
 */
export class Splicer {
  readonly #text: string;
  readonly #eol: string;
  readonly #splices: { from: number; to: number; text: string }[] = [];

  constructor(text: string, eol: string) {
    this.#text = text;
    this.#eol = eol;
  }

  result(): string {
    let offset = 0;
    const parts = this.#splices
      // An insertion goes before a removal that starts at the same place.
      .toSorted((a, b) => a.from - b.from || a.to - b.to)
      .map(({ from, to, text }) => {
        const kept = this.#text.slice(offset, from);
        offset = to;
        return kept + text;
      });
    return parts.join('') + this.#text.slice(offset);
  }

  /** New keys go last, below any comment that ends the document. */
  changeRoot(
    root: ParsedNode | null,
    before: JsonObject,
    after: JsonObject,
  ): void {
    const added = isMap(root)
      ? this.#changeEntries(root, before, after)
      : after;
    const end = this.#text.search(/\r?\n\.\.\.(\s|$)|(\r?\n)?$/);
    const column = isMap(root) ? this.#columnOf(root.range[0]) : 0;
    if (!isEmpty(added)) this.#splice(end, end, this.#lines(added, column));
  }

  /** Gives the entries that are still to be added. */
  #changeEntries(
    map: YAMLMap.Parsed,
    before: JsonObject,
    after: JsonObject,
  ): JsonObject {
    const keyOf = ({ key }: Entry): string =>
      isScalar(key) ? String(key.value ?? '') : '';
    const isGone = (key: string): boolean =>
      Object.hasOwn(before, key) && !Object.hasOwn(after, key);
    const changed = new Map(
      Object.entries(after).filter(
        ([key, value]) => !isEqual(before[key], value),
      ),
    );
    this.#remove(map, map.items.map(keyOf).map(isGone));
    for (const entry of map.items) {
      const key = keyOf(entry);
      const value = changed.get(key);
      if (
        value !== undefined &&
        !this.#changeWithin(entry.value, before[key], value)
      ) {
        this.#replace(map, entry, { [key]: value });
      }
    }
    const present = new Set(map.items.map(keyOf));
    return Object.fromEntries(
      [...changed].filter(([key]) => !present.has(key)),
    );
  }

  /** Keeps the comments inside a collection, where some of it stays. */
  #changeWithin(
    node: ParsedNode | null,
    before: unknown,
    after: JsonValue,
  ): boolean {
    if (isMap(node) && isMapping(before) && isMapping(after)) {
      if (isEmpty(pickBy(before, (_, key) => Object.hasOwn(after, key))))
        return false;
      this.#append(node, this.#changeEntries(node, before, after));
      return true;
    }
    if (!isSeq(node) || !Array.isArray(before) || !Array.isArray(after))
      return false;
    let kept = 0;
    const gone = before.map(item => {
      const stays = isEqual(item, after[kept]);
      if (stays) kept++;
      return !stays;
    });
    if (kept === 0) return false;
    this.#remove(node, gone);
    this.#append(node, after.slice(kept));
    return true;
  }

  #replace(map: Collection, entry: Entry, replacement: JsonObject): void {
    const start = this.#startOf(entry);
    const text = map.flow
      ? inline(replacement)
      : this.#lines(replacement, this.#columnOf(start)).trimStart();
    this.#splice(start, this.#endOf(entry), text);
  }

  #append(collection: Collection, added: JsonObject | JsonValue[]): void {
    if (isEmpty(added)) return;
    const end = this.#endOf(collection.items[collection.items.length - 1]);
    const at = collection.flow ? end : this.#lineEnd(end);
    const text = collection.flow
      ? `, ${inline(added)}`
      : this.#lines(added, this.#columnOf(collection.range[0]));
    this.#splice(at, at, text);
  }

  #remove({ items, flow }: Collection, gone: boolean[]): void {
    const firstKept = gone.indexOf(false);
    items.forEach((item: Item, index) => {
      if (!gone[index]) return;
      const [start, end] = [this.#startOf(item), this.#endOf(item)];
      if (!flow) {
        const lineBreak = this.#text.lastIndexOf('\n', start);
        const from = lineBreak - Number(this.#text[lineBreak - 1] === '\r');
        this.#splice(from, this.#lineEnd(end), '');
      } else if (index < firstKept) {
        this.#splice(start, this.#startOf(items[index + 1]), '');
      } else {
        this.#splice(this.#endOf(items[index - 1]), end, '');
      }
    });
  }

  #splice(from: number, to: number, text: string): void {
    this.#splices.push({ from, to, text });
  }

  #lines(value: JsonValue, column: number): string {
    return writeHiera(value)
      .trimEnd()
      .split('\n')
      .map(line => this.#eol + ' '.repeat(column) + line)
      .join('');
  }

  #startOf(item: Item): number {
    return (isPair(item) ? item.key : item).range[0];
  }

  /** Before any comment that follows. */
  #endOf(item: Item): number {
    if (isPair(item)) {
      const { key, value } = item;
      return value && value.range[0] < value.range[1]
        ? this.#endOf(value)
        : this.#text.indexOf(':', key.range[1]) + 1;
    }
    if (isCollection(item) && !item.flow) {
      return this.#endOf(item.items[item.items.length - 1]);
    }
    const [start, end] = item.range;
    return start + this.#text.slice(start, end).trimEnd().length;
  }

  #columnOf(offset: number): number {
    return offset - this.#text.lastIndexOf('\n', offset) - 1;
  }

  #lineEnd(offset: number): number {
    return offset + this.#text.slice(offset).search(/\r?\n|$/);
  }
}

/** Without the outer brackets. */
function inline(items: JsonObject | JsonValue[]): string {
  return writeHiera(items, { isInline: true }).trim().slice(1, -1).trim();
}
