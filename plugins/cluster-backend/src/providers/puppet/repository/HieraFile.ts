import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { isUtf8 } from 'node:buffer';
import { attempt, isEmpty, isEqual, isError, isPlainObject } from 'lodash';
import { isMap, parseDocument, type ParsedNode } from 'yaml';
import { lineAt } from '../../shared/sourceTree';
import { Splicer } from './Splicer';

const emptyText = '---\n';

/** A site may well use one anchor for each of its users, which the parser's own limit of 100 would refuse. */
const maxAliasCount = 10_000;

const parseOptions = {
  version: '1.1',
  // Ruby keeps the last of them.
  uniqueKeys: false,
  prettyErrors: false,
  logLevel: 'error',
} as const;

/** One YAML file of the control repository. Its errors quote nothing, since it may hold secrets. */
export class HieraFile {
  readonly path: string;
  readonly data: JsonObject;
  readonly #eol: string;
  /** After one line break, for the splicer. */
  readonly #text: string;
  readonly #root: ParsedNode | null;

  /** A file that is not there has no keys. A byte order mark goes, since Puppet can stop reading after the first key behind one. */
  static decode(path: string, bytes: Buffer | undefined): HieraFile {
    if (bytes && !isUtf8(bytes))
      throw new InputError(`${path} is not UTF-8 text.`);
    return new HieraFile(
      path,
      bytes ? new TextDecoder().decode(bytes) : emptyText,
    );
  }

  private constructor(path: string, text: string) {
    this.path = path;
    this.#eol = /\r?\n/.exec(text)?.[0] ?? '\n';
    this.#text = this.#eol + text;
    const document = attempt(() => parseDocument(this.#text, parseOptions));
    if (isError(document) || document.errors.length > 0) {
      const offset = isError(document) ? 0 : document.errors[0].pos[0];
      const line = Math.max(1, lineAt(this.#text, offset) - 1);
      throw new InputError(
        `${path} is not one valid YAML document. See its line ${line}.`,
      );
    }
    const data = attempt(() => document.toJS({ maxAliasCount }) ?? {});
    if (!isPlainObject(data)) {
      throw new InputError(
        `${path} is not a mapping of keys to values, or has an alias that cannot be followed.`,
      );
    }
    this.data = data;
    this.#root = document.contents;
  }

  /** The text that holds `data`, with the comments and order of all else. Null where nothing is left of the file. */
  textWith(data: JsonObject): string | null {
    // Read back, so that YAML which the splices do not foresee is refused and never damaged.
    const text = attempt(() => {
      const edited = this.#inBlockStyle().#spliced(data);
      return isEqual(new HieraFile(this.path, edited).data, data) && edited;
    });
    if (typeof text !== 'string') {
      throw new InputError(
        `Slipway cannot edit ${this.path} without changing something else in it. Take the anchors, aliases and tags off classes, lookup_options and the k8s:: keys, and end the file with a line break.`,
      );
    }
    return /^\s*(---)?\s*$/.test(text) ? null : text;
  }

  #spliced(data: JsonObject): string {
    const splicer = new Splicer(this.#text, this.#eol);
    splicer.changeRoot(this.#root, this.data, data);
    return splicer.result().slice(this.#eol.length);
  }

  /** For a file that is `{}`, `~` or JSON. */
  #inBlockStyle(): HieraFile {
    const root = this.#root;
    if (!root || (isMap(root) && !root.flow)) return this;
    let text: string;
    if (isEmpty(this.data)) {
      const [start, end] = root.range;
      text = this.#text.slice(this.#eol.length, start) + this.#text.slice(end);
    } else {
      const document = parseDocument(this.#text, { schema: 'failsafe' });
      if (isMap(document.contents)) document.contents.flow = false;
      text = document.toString({ lineWidth: 0 }).replaceAll('\n', this.#eol);
    }
    return new HieraFile(this.path, text);
  }
}
