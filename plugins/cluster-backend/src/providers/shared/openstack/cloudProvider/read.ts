import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import {
  cloudOptionGroups,
  type CloudOption,
  type CloudOptionGroup,
  type CloudProviderKind,
} from '@slipway/plugin-cluster-common/internal';
import { truncate } from 'lodash';
import { error, formatPath, info, warning } from '../../findings';
import { errorAt, textOf, type SourceNode } from '../../sourceTree';
import { listOf } from '../../suggest';
import { checkCloudOptions, unknownGroup, unknownOption } from './check';
import { parseGcfg, parseGcfgValue } from './gcfg';
import { afterEcho, exampleValue, isZero, refusalOf, typed } from './readValue';
import { findGroup, findOption } from './table';

export interface ImportedOptions {
  /** The groups as a spec holds them. A wrong value stays, with an error. */
  groups: JsonObject;
  findings: Finding[];
}

export interface ImportContext {
  /** Where the groups will sit in the spec. */
  path: readonly string[];
  /** Without it, the options are checked for the provider that they fit. */
  kind?: CloudProviderKind;
  /** The values in RKE's block hold gcfg's quotes. Those of a spec are meant as they stand, `false` too. */
  dialect?: 'rke' | 'spec';
}

/** Each key is compared with every option's, so there must not be thousands. */
const mostKeys = 200;
const longestSecret = 1024;
/** Rackspace's, which the provider once had. */
const obsoleteSecret = /^api[-_]?key$/i;

/** Whether the text starts as INI does, and has one of the provider's sections. */
export function looksLikeCloudConf(text: string): boolean {
  const sections = cloudOptionGroups.map(({ section }) => section).join('|');
  const first = /^[ \t]*([^\s#;`].*)/m.exec(text)?.[1] ?? '';
  return (
    /^(\[[ \t]*[a-z]|[\w-]+[ \t]*=(?![ \t]*<<))/i.test(first) &&
    new RegExp(`^[ \\t]*\\[[ \\t]*(${sections})[ \\t]*\\]`, 'im').test(text)
  );
}

/** Takes text with `\n` line ends. Throws an `InputError` with the line and the cause. */
export function readCloudConf(
  text: string,
  context: ImportContext & { firstLine?: number },
): ImportedOptions {
  const { sections, cutShort, misquoted } = parseGcfg(text, context.firstLine);
  const { groups, findings } = importCloudOptions(sections, context);
  const cuts = cutShort
    .slice(0, mostKeys)
    .map(({ line, key }) => cutAt(line, key));
  const quotes = misquoted
    .slice(0, mostKeys)
    .map(({ line, key }) =>
      warning(
        'value-misquoted',
        '',
        `Line ${line}: The cloud provider takes curly and single quotes as a part of ${key}. Use plain double ones.`,
      ),
    );
  return { groups, findings: [...cuts, ...quotes, ...findings] };
}

function cutAt(line: number, key: string): Finding {
  return warning(
    'value-cut-short',
    '',
    `Line ${line}: The cloud provider reads ${key} only up to its "#" or ";", which starts a comment outside double quotes.`,
  );
}

function entriesOf(
  node: SourceNode | undefined,
  what: string,
): [string, SourceNode][] {
  if (!node || (node.kind === 'scalar' && !textOf(node))) return [];
  if (node.kind !== 'map') {
    throw errorAt(node.line, `${what} must be a map of keys to values.`);
  }
  if (node.entries.size > mostKeys) {
    throw errorAt(node.line, `${what} must have at most ${mostKeys} keys.`);
  }
  return [...node.entries];
}

class OptionImporter {
  private readonly groups: Record<string, JsonObject> = {};
  private readonly findings: Finding[] = [];
  private readonly removed = new Set<string>();
  /** By path. */
  private readonly lines = new Map<string, number>();
  private needsExternal = false;

  constructor(private readonly context: ImportContext) {}

  addGroup(name: string, members: SourceNode): void {
    const group = findGroup(name);
    if (!group) {
      this.leaveOut([name], members.line, unknownGroup(name));
      return;
    }
    for (const [key, node] of entriesOf(members, group.id)) {
      const option = findOption(group, key);
      if (node.kind === 'scalar' && !textOf(node)) continue;
      if (option?.fromTarget || obsoleteSecret.test(key)) {
        this.remove(option?.key ?? key, node);
      } else if (option) {
        this.addOption(group, option, node);
      } else {
        this.leaveOut([group.id, key], node.line, unknownOption(group, key));
      }
    }
  }

  finish(): ImportedOptions {
    const { path, kind = this.needsExternal ? 'external' : 'in-tree' } =
      this.context;
    const checked = checkCloudOptions(this.groups, { kind, path }).findings.map(
      finding => {
        const line = this.lines.get(finding.path);
        return line
          ? { ...finding, message: `Line ${line}: ${finding.message}` }
          : finding;
      },
    );
    const told = info(
      'credentials-removed',
      this.pathOf('global'),
      `Took out ${listOf([...this.removed])}. Clusters sign in with the credentials of their target.`,
    );
    return {
      groups: this.groups,
      findings: [
        ...(this.removed.size > 0 ? [told] : []),
        ...this.findings,
        ...checked,
      ],
    };
  }

  private remove(key: string, node: SourceNode): void {
    this.removed.add(key);
    const isCutShort = /^[^"`]*[^"`\s][#;][^`]*$/.test(
      textOf(node)?.slice(0, longestSecret) ?? '',
    );
    if (isCutShort && this.context.dialect === 'rke') {
      this.findings.push(cutAt(node.line, key));
    }
  }

  private addOption(
    group: CloudOptionGroup,
    option: CloudOption,
    node: SourceNode,
  ): void {
    const path = this.pathOf(group.id, option.key);
    const written = textOf(node) ?? '';
    const at = `Line ${node.line}:`;
    const refusal = refusalOf(option, node);
    if (refusal) {
      this.findings.push(
        error(refusal.code, path, `${at} ${option.key} ${refusal.cause}`),
      );
      return;
    }
    const text = this.decode(written, option, node.line);
    if (exampleValue.test(text)) {
      const message = `${at} Left out ${option.key}, which holds an example's placeholder.`;
      this.findings.push(warning('placeholder', path, message));
      return;
    }
    const value = typed(option, text);
    if (this.context.dialect !== 'spec' && isZero(option, value)) return;

    const earlier = this.groups[group.id]?.[option.key];
    if (earlier !== undefined && earlier !== value) {
      throw errorAt(
        node.line,
        `${option.key} has another value on line ${this.lines.get(path)}, in another spelling. Remove one.`,
      );
    }
    this.groups[group.id] = { ...this.groups[group.id], [option.key]: value };
    this.lines.set(path, node.line);
    this.needsExternal ||= option.only === 'external';
  }

  /** What the provider on the nodes would read. */
  private decode(written: string, option: CloudOption, line: number): string {
    if (this.context.dialect !== 'rke' || written.includes('\n'))
      return written;
    const wrapped = written.includes('`') ? `"""${written}"""` : written;
    const { text, isCutShort } = parseGcfgValue(afterEcho(wrapped), line);
    if (isCutShort) this.findings.push(cutAt(line, option.key));
    return text;
  }

  private leaveOut(written: string[], line: number, cause: string): void {
    const keys = written.map(key => truncate(key, { length: 60 }));
    this.findings.push(
      warning(
        'option-unknown',
        this.pathOf(...keys),
        `Line ${line}: Left out ${keys.at(-1)}. ${cause}`,
      ),
    );
  }

  private pathOf(...keys: string[]): string {
    return formatPath([...this.context.path, ...keys]);
  }
}

/** Reads the five groups in any spelling, and takes the credentials out. */
export function importCloudOptions(
  node: SourceNode | undefined,
  context: ImportContext,
): ImportedOptions {
  const importer = new OptionImporter(context);
  for (const [name, members] of entriesOf(node, 'The options')) {
    importer.addGroup(name, members);
  }
  return importer.finish();
}
