import type { Node } from 'web-tree-sitter';
import { errorAt, textOf, type SourceNode } from '../sourceTree';
import { toNumber } from './functions';
import { lineOf, type Block } from './syntax';
import { UnknownValueError } from './values';

export interface Definition {
  line: number;
  /** Absent for a variable without a default. */
  expression?: Node;
  type?: Node;
}

/** The file's variables and locals, by the names that refer to them: `var.x`, `local.y`. */
export function definitionsOf(blocks: Block[]): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  function define(name: string, definition: Definition): void {
    if (definitions.has(name)) {
      throw errorAt(definition.line, `${name} is defined twice.`);
    }
    definitions.set(name, definition);
  }
  for (const { type, labels, line, attributes } of blocks) {
    if (type === 'variable') {
      define(`var.${labels[0]}`, {
        line,
        expression: attributes.get('default'),
        type: attributes.get('type'),
      });
    } else if (type === 'locals') {
      attributes.forEach((expression, name) =>
        define(`local.${name}`, { line: lineOf(expression), expression }),
      );
    }
  }
  return definitions;
}

/** Converts a default to its variable's type, as Terraform does. */
export function asDeclared(
  value: SourceNode,
  type: Node | undefined,
): SourceNode {
  if (!type) return value;
  const declared = type.text;
  const hasOptionalDefault = type
    .descendantsOfType('function_arguments')
    .some(args => args.children.some(part => part.type === ','));
  if (hasOptionalDefault || /\bset\s*\(/.test(declared)) {
    throw new UnknownValueError(
      lineOf(type),
      'Slipway does not evaluate a type that reorders or fills in its value: set(), or optional() with a default.',
    );
  }

  const text = textOf(value);
  if (text === undefined) return value;
  const scalar = { kind: 'scalar', line: value.line } as const;
  if (declared === 'string') return { ...scalar, value: text };
  if (declared === 'number')
    return { ...scalar, value: toNumber(text) ?? text, spelling: text };
  if (declared === 'bool' && /^(true|false)$/.test(text))
    return { ...scalar, value: text === 'true' };
  return value;
}
