import { errorAt, type SourceMap, type SourceNode } from '../../sourceTree';

const header =
  /^\[[ \t]*(\p{L}[\p{L}\p{Nd}_-]*)[ \t]*("(?:[^"\\]|\\.)+")?[ \t]*\][ \t]*(?:[#;].*)?$/su;
/** gcfg has no underscores in names, but people write them. */
const variable = /^(\p{L}[\p{L}\p{Nd}_-]*)[ \t]*(?:(=)|[#;]|$)/u;
const escapes: Record<string, string> = {
  '\\': '\\',
  '"': '"',
  n: '\n',
  t: '\t',
};

export interface GcfgValue {
  text: string;
  /** A comment starts directly after it, and so is probably a part of it. */
  isCutShort: boolean;
}

export interface GcfgFile {
  /** Sections, then keys. A key without `=` is true. */
  sections: SourceMap;
  /** Where a comment starts directly after a value. */
  cutShort: { line: number; key: string }[];
  /** Where a value starts with a quote that gcfg takes for an ordinary character. */
  misquoted: { line: number; key: string }[];
}

/**
 * Reads a file as Go's gcfg does: git-config's syntax, where the last repeat
 * of a key wins. Throws an `InputError` with the line and the cause, and
 * never quotes a value.
 */
export function parseGcfg(text: string, firstLine = 1): GcfgFile {
  const file: GcfgFile = {
    sections: { kind: 'map', line: firstLine, entries: new Map() },
    cutShort: [],
    misquoted: [],
  };
  const lines = text.split('\n');
  let section: Map<string, SourceNode> | undefined;

  for (let index = 0; index < lines.length; index++) {
    const line = firstLine + index;
    const source = lines[index].replace(/^[ \t]+/, '');
    if (/^([#;]|$)/.test(source)) continue;
    if (source.startsWith('[')) {
      section = openSection(file.sections, source, line);
      continue;
    }
    const [start, name, assigns] = variable.exec(source) ?? [];
    if (!start || !name) throw errorAt(line, notAVariable(source));
    if (!section) {
      throw errorAt(line, 'This key is in no section. Put [Global] above it.');
    }
    const key = name.toLowerCase();
    if (/^[ \t]*['‘“]/.test(source.slice(start.length))) {
      file.misquoted.push({ line, key });
    }
    const value = assigns
      ? parseGcfgValue(source.slice(start.length), line, () => lines[++index])
      : undefined;
    if (value?.isCutShort) file.cutShort.push({ line, key });
    section.set(key, { kind: 'scalar', line, value: value?.text ?? true });
  }
  return file;
}

function openSection(
  { entries }: SourceMap,
  source: string,
  line: number,
): Map<string, SourceNode> {
  const [, name, subsection] = header.exec(source) ?? [];
  if (!name) {
    throw errorAt(line, 'A section starts with a line such as [LoadBalancer].');
  }
  const key = [name.toLowerCase(), subsection].filter(Boolean).join(' ');
  const earlier = entries.get(key);
  const section: SourceMap =
    earlier?.kind === 'map'
      ? earlier
      : { kind: 'map', line, entries: new Map() };
  entries.set(key, section);
  return section.entries;
}

function notAVariable(source: string): string {
  if (/^[\w-]+[ \t]*:/.test(source)) {
    return 'In cloud.conf, "=" follows a key, not ":".';
  }
  if (/^(\{\{|\{%|\$\{|%\{|<%)/.test(source)) {
    return 'This is a template. Render it first.';
  }
  if (source.startsWith('```')) {
    return 'Remove the Markdown fences (```) and the text around them.';
  }
  if (/^(<{7}|={7}|>{7})/.test(source)) {
    return 'This is an unresolved merge conflict.';
  }
  return /^[\w-]*\u00a0/.test(source)
    ? 'This line has non-breaking spaces. Use plain ones.'
    : 'This is neither a [Section], nor "key = value", nor a comment.';
}

/** What gcfg makes of the text after `=`. A backslash at its end asks for `nextLine`. */
export function parseGcfgValue(
  source: string,
  line: number,
  nextLine: () => string | undefined = () => undefined,
): GcfgValue {
  let rest = source.replace(/^[ \t]+/, '');
  let text = '';
  let spaces = '';
  let inQuotes = false;
  for (let at = 0; at < rest.length; at++) {
    const character = rest[at];
    if (!inQuotes && '#;'.includes(character)) {
      const touches = text !== '' && spaces === '' && rest[at - 1] !== '"';
      return { text, isCutShort: touches };
    }
    if (!inQuotes && ' \t'.includes(character)) {
      spaces += character;
      continue;
    }
    text += spaces;
    spaces = '';
    if (character === '"') {
      inQuotes = !inQuotes;
    } else if (character !== '\\') {
      text += character;
    } else if (inQuotes ? rest[at + 1] in escapes : rest[at + 1] === '"') {
      text += escapes[rest[++at]];
    } else {
      const next = inQuotes || at + 1 < rest.length ? undefined : nextLine();
      if (next === undefined) {
        throw errorAt(
          line,
          'The cloud provider cannot read this backslash. Put the value in double quotes, and write the backslash twice.',
        );
      }
      [rest, at] = [next, -1];
    }
  }
  if (inQuotes) {
    throw errorAt(
      line,
      'A double quote is not closed. Put the whole value in double quotes, and write \\" for one inside it.',
    );
  }
  return { text, isCutShort: false };
}
