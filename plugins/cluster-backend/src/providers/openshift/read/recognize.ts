import {
  errorAt,
  type SourceMap,
  type SourceNode,
  textOf,
} from '../../shared/sourceTree';
import {
  type Field,
  findKey,
  installConfigField,
  looseKey,
} from '../rules/fields';

const keyLine = /^([ \t]*)["']?([\w-]+)["']?[ \t]*:(?=\s|$)/;

export function entryOf(
  node: SourceNode | undefined,
  key: string,
): SourceNode | undefined {
  const entries = node?.kind === 'map' ? [...node.entries] : [];
  return entries.find(([written]) => looseKey(written) === looseKey(key))?.[1];
}

/** Saves parsing most files of other kinds. */
export function mayBeInstallConfig(text: string): boolean {
  return /base[-_]?domain|pull[-_]?secret|InstallConfig|\bgcp["']?\s*:/i.test(
    text,
  );
}

/** An install config is the only such file with an `apiVersion` and no `kind`. */
export function isInstallConfig(node: SourceNode): node is SourceMap {
  const has = (key: string): boolean => entryOf(node, key) !== undefined;
  const kind = textOf(entryOf(node, 'kind'));
  if (kind) return kind === 'InstallConfig';
  const signs = ['apiVersion', 'baseDomain', 'platform', 'pullSecret'];
  return signs.filter(has).length >= 2;
}

function keysBelow(field: Field): string[] {
  return [...(field.keys ?? [])].flatMap(([key, each]) => [
    looseKey(key),
    ...keysBelow(each),
  ]);
}

const knownKeys = new Set(keysBelow(installConfigField));

function isNestedKey(key: string): boolean {
  return knownKeys.has(looseKey(key)) && !findKey(installConfigField, key);
}

/** The keys that are indented no more than the first one, with their lines. */
function outerKeys(text: string): { key: string; line: number }[] {
  const keys = text.split('\n').flatMap((content, index) => {
    const [, indent, key] = keyLine.exec(content) ?? [];
    return key ? [{ key, depth: indent.length, line: index + 1 }] : [];
  });
  return keys.filter(({ depth }) => depth <= keys[0].depth);
}

/** For a text that does not parse, so that another provider's broken file gets its cause from there. */
export function looksLikeInstallConfig(text: string): boolean {
  const keys = new Set(outerKeys(text).map(({ key }) => looseKey(key)));
  const hasOtherKind = /^[ \t]*"?kind"?:[ \t]*"?(?!InstallConfig)[A-Z]/m.test(
    text,
  );
  return keys.has('basedomain') && keys.has('apiversion') && !hasOtherKind;
}

/** Throws if a key that belongs inside another stands at the margin. */
export function assertIndented(text: string): void {
  // In JSON, indentation means nothing.
  if (/^\s*\{/.test(text)) return;
  const stray = outerKeys(text).find(({ key }) => isNestedKey(key));
  if (stray) {
    throw errorAt(
      stray.line,
      `The file has lost its indentation: "${stray.key}" belongs inside a key above it, but starts at the margin. That happens when YAML is copied from a page. Import the original file, or indent it again.`,
    );
  }
}
