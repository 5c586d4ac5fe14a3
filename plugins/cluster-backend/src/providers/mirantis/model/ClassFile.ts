import { InputError } from '@backstage/errors';
import { attempt, isError } from 'lodash';
import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Pair,
  parseDocument,
  type ParsedNode,
} from 'yaml';
import { lineAt } from '../../shared/sourceTree';
import { bareKey, keys } from './keys';

export type Entry = Pair<ParsedNode, ParsedNode | null>;

export interface Param {
  /** As it is written, so an id of digits keeps every one. */
  text: string;
  isPlain: boolean;
  isConstant: boolean;
}

const falsy = /^(false|False|FALSE|no|No|NO|off|Off|OFF|0|~|null|Null|NULL)$/;

export function keyOf({ key }: Entry): string {
  return isScalar(key) ? String(key.source) : '';
}

export function entriesOf(node: ParsedNode | null | undefined): Entry[] {
  return isMap<ParsedNode, ParsedNode | null>(node) ? node.items : [];
}

/** Of duplicates, PyYAML keeps the last. */
export function entryIn(
  node: ParsedNode | null | undefined,
  key: string,
): Entry | undefined {
  return entriesOf(node).findLast(entry => bareKey(keyOf(entry)) === key);
}

/** One class of a Reclass model, as its own YAML reader sees it. */
export class ClassFile {
  readonly path: string;
  readonly text: string;
  readonly document: Document.Parsed;
  /** The scalars in `parameters._param`, by their bare keys. */
  readonly params = new Map<string, Param>();

  static decode(path: string, bytes: Buffer): ClassFile {
    const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
    const text = attempt(() => decoder.decode(bytes));
    if (typeof text === 'string') return new ClassFile(path, text);
    throw new InputError(`${path} is not UTF-8 text.`);
  }

  /** Throws an `InputError` that quotes nothing: classes hold secrets. */
  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
    const document = attempt(() =>
      parseDocument(text, {
        schema: 'failsafe',
        uniqueKeys: false,
        prettyErrors: false,
        logLevel: 'error',
      }),
    );
    if (isError(document) || document.errors.length > 0) {
      const offset = isError(document) ? 0 : document.errors[0].pos[0];
      throw new InputError(
        `${path} is not one valid YAML document. See its line ${lineAt(text, offset)}.`,
      );
    }
    this.document = document;
    for (const entry of entriesOf(this.at('parameters', '_param'))) {
      const { value } = entry;
      const node = isAlias(value) ? value.resolve(document) : value;
      if (!isScalar(node)) continue;
      this.params.set(bareKey(keyOf(entry)), {
        text: node.source ?? '',
        isPlain: node.type === 'PLAIN',
        isConstant: keyOf(entry).startsWith('='),
      });
    }
  }

  at(...path: string[]): ParsedNode | null | undefined {
    return path.reduce<ParsedNode | null | undefined>(
      (node, key) => entryIn(node, key)?.value,
      this.document.contents,
    );
  }

  /** The classes that it includes. */
  get classes(): string[] {
    const list = this.at('classes');
    return isSeq(list) ? list.items.map(String) : [];
  }

  /** Its parameters' passwords and tokens. */
  get secrets(): string[] {
    return [...this.params]
      .filter(([key]) => /(password|token|secret)$/.test(key))
      .map(([, { text }]) => text);
  }

  /** Salt tests the switch for truth, so a quoted 'False' turns the provider on. */
  get enablesProvider(): boolean {
    const enabled = this.params.get(keys.enabled);
    if (!enabled?.text || (enabled.isPlain && falsy.test(enabled.text))) {
      return false;
    }
    return (this.params.get(keys.type)?.text ?? 'openstack') === 'openstack';
  }

  /** Whether the key has that value already. */
  holds(key: string, value: string | true): boolean {
    const param = this.params.get(key);
    if (!param) return false;
    if (value === true) return param.isPlain && /^[Tt]rue$/.test(param.text);
    const isSurelyText =
      !param.isPlain ||
      (/^[a-z]/i.test(value) &&
        !/^(true|false|yes|no|on|off|null)$/i.test(value));
    return isSurelyText && param.text === value;
  }
}
