import type { JsonPrimitive } from '@backstage/types';
import {
  isAlias,
  isMap,
  isScalar,
  type Alias,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import { TreeMeter } from './TreeMeter';
import { errorAt, textOf, type SourceNode } from './sourceTree';

const standardTag = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/;

/** Turns parsed YAML into a source tree, with aliases and merge keys resolved. */
export class YamlTreeBuilder {
  private readonly anchors = new Map<string, SourceNode>();
  private readonly lineAt: (offset: number) => number;
  private readonly meter = new TreeMeter();

  constructor(lineAt: (offset: number) => number) {
    this.lineAt = lineAt;
  }

  /** Anchors do not reach from one document into the next. */
  build(contents: ParsedNode): SourceNode {
    this.anchors.clear();
    return this.meter.checkNesting(this.node(contents));
  }

  private node(parsed: ParsedNode): SourceNode {
    const line = this.lineAt(parsed.range[0]);
    if (isAlias(parsed)) return this.alias(parsed, line);
    if (parsed.tag && !standardTag.test(parsed.tag)) {
      throw errorAt(
        line,
        'This value has a tag (!) that only another tool can resolve. Write the value itself, in quotes if it starts with "!".',
      );
    }
    if (parsed.anchor) this.anchors.delete(parsed.anchor);

    let node: SourceNode;
    if (isScalar(parsed)) {
      node = scalar(parsed, line);
    } else if (isMap(parsed)) {
      node = { kind: 'map', line, entries: this.entries(parsed) };
    } else {
      const items = parsed.items.map(item => this.node(item));
      node = { kind: 'list', line, items };
    }
    if (parsed.anchor) this.anchors.set(parsed.anchor, node);
    return node;
  }

  private alias({ source }: Alias, line: number): SourceNode {
    const node = this.anchors.get(source);
    if (!node) {
      throw errorAt(
        line,
        'This alias (*) names no complete anchor (&) before it. Put text that starts with "*" in quotes.',
      );
    }
    return this.meter.repeat(node, line, 'Aliases');
  }

  private entries(map: YAMLMap.Parsed): Map<string, SourceNode> {
    const entries = new Map<string, SourceNode>();
    const written = new Map<string, number>();
    for (const pair of map.items) {
      const line = this.lineAt(pair.key.range[0]);
      const key = this.key(pair.key, line);
      const value: SourceNode = pair.value
        ? this.node(pair.value)
        : { kind: 'scalar', line, value: null };

      if (key === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN') {
        for (const [name, merged] of mergedEntries(value, line)) {
          // YAML keeps the written value, and kubectl the later one.
          if (written.has(name)) {
            throw errorAt(
              line,
              `This merge (<<) sets "${name}" again, and YAML readers disagree on which value wins. Move the merge to the top of its block.`,
            );
          }
          entries.set(name, merged);
        }
      } else if (written.has(key)) {
        throw errorAt(
          line,
          `The key "${key}" is already set on line ${written.get(key)}. Remove one, or put "---" between two documents.`,
        );
      } else {
        written.set(key, line);
        entries.set(key, value);
      }
    }
    return entries;
  }

  private key(parsed: ParsedNode, line: number): string {
    const node = this.node(parsed);
    if (node.kind !== 'scalar') {
      throw errorAt(
        line,
        'A key must be text. If this is a template ({{ }}), render it first.',
      );
    }
    const key = textOf(node) ?? (isScalar(parsed) ? parsed.source : 'null');
    if (isScalar(parsed) && parsed.type === 'PLAIN') checkBareKey(key, line);
    return key;
  }
}

/** YAML takes these slips for part of the key, and would put the value in the wrong place. */
function checkBareKey(key: string, line: number): void {
  if (/^[\s\u200b]/.test(key)) {
    throw errorAt(
      line,
      'This line is indented with non-breaking spaces or another invisible character. Use plain spaces.',
    );
  }
  if (/^\/[/*]/.test(key)) {
    throw errorAt(
      line,
      'JSON has no comments, and in YAML they start with "#".',
    );
  }
}

/** Of several merged maps, the first that has a key gives its value. */
function mergedEntries(
  value: SourceNode,
  line: number,
): Map<string, SourceNode> {
  const entries = new Map<string, SourceNode>();
  for (const source of value.kind === 'list' ? value.items : [value]) {
    if (source.kind !== 'map') {
      throw errorAt(line, 'A merge (<<) takes a map or a list of maps.');
    }
    for (const [key, node] of source.entries) {
      if (!entries.has(key)) entries.set(key, node);
    }
  }
  return entries;
}

function scalar(parsed: Scalar.Parsed, line: number): SourceNode {
  const { source, tag, type } = parsed;
  if (type === 'PLAIN' && /^[\w.]*[:-]\u00a0/.test(source)) {
    throw errorAt(
      line,
      'A non-breaking space follows the ":" or "-". Use a plain one.',
    );
  }
  if (tag?.endsWith(':str')) {
    return { kind: 'scalar', line, value: source, isTagged: true };
  }
  const value = tag || type === 'PLAIN' ? resolvePlain(source) : source;
  return typeof value === 'string' || value === null
    ? { kind: 'scalar', line, value }
    : { kind: 'scalar', line, value, spelling: source };
}

/** The dialect of kubectl: YAML 1.1, less its dates and its numbers in base 60. */
function resolvePlain(text: string): JsonPrimitive {
  if (/^(~|null|Null|NULL|)$/.test(text)) return null;
  if (/^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/.test(text)) return true;
  if (/^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/.test(text)) return false;
  if (/^[-+]?\.(inf|Inf|INF|nan|NaN|NAN)$/.test(text)) return NaN;
  if (!/^[-+.\d]/.test(text)) return text;

  const sign = text.startsWith('-') ? -1 : 1;
  const digits = text.replace(/^[-+]/, '').replaceAll('_', '');
  if (/^0[0-7]+$/.test(digits)) return sign * parseInt(digits, 8);
  const isNumber =
    /^(0x[\da-f]+|0o[0-7]+|0b[01]+|(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?)$/i;
  return isNumber.test(digits) ? sign * Number(digits) : text;
}
