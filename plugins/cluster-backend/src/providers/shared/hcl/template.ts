import type { Node } from 'web-tree-sitter';
import { errorAt, textOf, type SourceNode } from '../sourceTree';
import { lineOf, partsOf } from './syntax';
import { UnknownValueError, type HclString } from './values';

const escapes: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '"': '"',
  '\\': '\\',
};

/** A quoted string or heredoc: `literals` holds the text before, between and after the interpolations. */
export interface Template {
  line: number;
  isHeredoc: boolean;
  literals: { text: string; line: number }[];
  interpolations: Node[];
}

export function readTemplate(node: Node): Template {
  const { text, startIndex, namedChildren } = node;
  const isHeredoc = node.type === 'heredoc_template';
  const holes = namedChildren.filter(({ type }) =>
    /^template_(interpolation|directive)$/.test(type),
  );

  // The grammar's literal nodes leave out white space, so the text is cut from the source.
  const literals: Template['literals'] = [];
  let start = isHeredoc ? text.indexOf('\n') + 1 : 1;
  let line = lineOf(node) + (isHeredoc ? 1 : 0);
  for (const hole of holes) {
    literals.push({
      text: text.slice(start, hole.startIndex - startIndex),
      line,
    });
    start = hole.endIndex - startIndex;
    line = hole.endPosition.row + 1;
  }
  const end = isHeredoc ? text.lastIndexOf('\n') + 1 : -1;
  literals.push({ text: text.slice(start, end), line });

  if (text.startsWith('<<-')) removeIndentation(literals);
  for (const literal of literals) {
    literal.text = isHeredoc
      ? literal.text.replace(/\$(\$\{)|%(%\{)/g, '$1$2')
      : unescapeQuoted(literal.text, literal.line);
  }
  return {
    line: lineOf(node),
    isHeredoc,
    literals,
    interpolations: holes.map(expressionOf),
  };
}

export function fillTemplate(
  template: Template,
  values: SourceNode[],
): SourceNode {
  const { line, literals, isHeredoc, interpolations } = template;
  // As in Terraform, "${x}" is x itself, whatever its type.
  if (values.length === 1 && literals.every(({ text }) => text === '')) {
    return values[0];
  }

  const lines = [literals[0].line];
  const pieces = literals.flatMap((literal, index) => {
    const breaks = countBreaks(literal.text);
    for (let row = 1; row <= breaks; row++) {
      lines.push(isHeredoc ? literal.line + row : literal.line);
    }
    if (index === values.length) return [literal.text];

    const at = lineOf(interpolations[index]);
    const text = textOf(values[index]);
    if (text === undefined) {
      throw new UnknownValueError(
        at,
        'Only text, a number or a boolean can be put into a string.',
      );
    }
    for (let row = countBreaks(text); row > 0; row--) lines.push(at);
    return [literal.text, text];
  });
  const filled: HclString = {
    kind: 'scalar',
    line,
    value: pieces.join(''),
    lines,
  };
  return filled;
}

function countBreaks(text: string): number {
  return text.split('\n').length - 1;
}

function expressionOf(hole: Node): Node {
  if (hole.type === 'template_directive') {
    throw new UnknownValueError(
      lineOf(hole),
      'Slipway does not evaluate the directives %{ if } and %{ for }. Write out the lines that apply.',
    );
  }
  const parts = partsOf(hole);
  if (parts.length !== 1 || parts[0].type !== 'expression') {
    throw new UnknownValueError(
      lineOf(hole),
      'Slipway does not evaluate an interpolation that is empty or strips white space (~).',
    );
  }
  return parts[0];
}

/** `<<-` takes the smallest indentation off every line that is not blank. */
function removeIndentation(literals: Template['literals']): void {
  const rows = literals.map(({ text }) => text.split('\n'));
  const indented: { row: string[]; index: number; width: number }[] = [];
  rows.forEach((row, position) =>
    row.forEach((text, index) => {
      const followsHole = position > 0 && index === 0;
      const precedesHole =
        position < rows.length - 1 && index === row.length - 1;
      const width = text.length - text.trimStart().length;
      if (!followsHole && (precedesHole || width < text.length)) {
        indented.push({ row, index, width });
      }
    }),
  );
  const least = indented.reduce(
    (min, { width }) => Math.min(min, width),
    Infinity,
  );
  for (const { row, index } of indented) row[index] = row[index].slice(least);
  literals.forEach((literal, position) => {
    literal.text = rows[position].join('\n');
  });
}

function unescapeQuoted(text: string, line: number): string {
  return text.replace(
    /\$\$\{|%%\{|\n|\\(?:u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/g,
    match => {
      if (match === '\n')
        throw errorAt(line, 'This string is not closed on its line.');
      if (!match.startsWith('\\')) return match.slice(1);
      if (match.length > 2)
        return String.fromCodePoint(parseInt(match.slice(2), 16));
      if (match[1] in escapes) return escapes[match[1]];
      throw errorAt(
        line,
        'A backslash in this string starts an unknown escape.',
      );
    },
  );
}
