import { uniqBy } from 'lodash';
import { setImmediate } from 'node:timers/promises';
import type { Node } from 'web-tree-sitter';
import { maxNesting } from '../limits';
import { child, errorAt, textOf, type SourceNode } from '../sourceTree';
import { nestingError, TreeMeter } from '../TreeMeter';
import { asDeclared, definitionsOf, type Definition } from './definitions';
import { functions } from './functions';
import { nameLengthOf, referencesIn } from './references';
import { lineOf, partsOf, type Block } from './syntax';
import { fillTemplate, readTemplate } from './template';
import { UnknownValueError } from './values';

const stepsPerTurn = 500;

/** Undefined stands for a value that the file does not decide. */
type Result = Promise<SourceNode | undefined>;

/** Evaluates Terraform expressions as far as one file's defaults and locals allow. */
export class Evaluator {
  /** The line of each variable whose default was used. */
  readonly defaultsUsed = new Map<string, number>();

  private readonly definitions: Map<string, Definition>;
  private readonly resolved = new Map<string, SourceNode | undefined>();
  private readonly resolving = new Set<string>();
  private readonly meter = new TreeMeter();
  private unknowns: UnknownValueError[] = [];
  private depth = 0;
  private steps = 0;

  constructor(blocks: Block[]) {
    this.definitions = definitionsOf(blocks);
  }

  /** The value, or every reason why there is none. */
  async evaluate(
    expression: Node,
  ): Promise<{ value?: SourceNode; unknowns: UnknownValueError[] }> {
    this.unknowns = [];
    const value = await this.expression(expression.namedChildren);
    return {
      value: value && this.meter.checkNesting(value),
      unknowns: uniqBy(this.unknowns, each => `${each.line} ${each.message}`),
    };
  }

  /** A term, then the attributes and indexes that select from it. */
  private async expression(nodes: Node[]): Result {
    const [term, ...selectors] = nodes.filter(({ type }) => type !== 'comment');
    if (++this.depth > maxNesting + 1) throw nestingError(lineOf(term));
    if (++this.steps % stepsPerTurn === 0) await setImmediate();
    try {
      let value =
        term.type === 'variable_expr'
          ? await this.reference(term, selectors.splice(0, nameLengthOf(term)))
          : await this.term(term);
      for (const selector of selectors) {
        value = value && (await this.select(value, selector));
      }
      return value;
    } catch (error) {
      if (!(error instanceof UnknownValueError)) throw error;
      this.unknowns.push(error);
      if (term.type !== 'variable_expr') await this.nameMissingValues(term);
      return undefined;
    } finally {
      this.depth--;
    }
  }

  /** Reports what else is missing in a part that is not evaluated. */
  private async nameMissingValues(node: Node): Promise<void> {
    for (const reference of referencesIn(node))
      await this.expression(reference);
  }

  /** Goes on past an unknown value, so that all of them are reported at once. */
  private async all(expressions: Node[]): Promise<SourceNode[] | undefined> {
    const values: (SourceNode | undefined)[] = [];
    for (const each of expressions)
      values.push(await this.expression(each.namedChildren));
    return values.every(value => value !== undefined) ? values : undefined;
  }

  private async term(node: Node): Result {
    const line = lineOf(node);
    switch (node.type) {
      case 'expression':
        return this.expression(node.namedChildren);
      case 'literal_value':
      case 'collection_value':
      case 'template_expr':
      case 'operation':
        return this.term(partsOf(node)[0]);
      case 'null_lit':
        return { kind: 'scalar', line, value: null };
      case 'bool_lit':
        return { kind: 'scalar', line, value: node.text === 'true' };
      case 'numeric_lit':
        return {
          kind: 'scalar',
          line,
          value: Number(node.text),
          spelling: node.text,
        };
      case 'string_lit':
      case 'quoted_template':
      case 'heredoc_template': {
        const template = readTemplate(node);
        const values = await this.all(template.interpolations);
        return values && fillTemplate(template, values);
      }
      case 'tuple': {
        const items = await this.all(partsOf(node));
        return items && { kind: 'list', line, items };
      }
      case 'object':
        return this.object(node);
      case 'function_call':
        return this.call(node);
      case 'conditional':
        return this.conditional(node);
      case 'unary_operation':
        if (!/^-\d+(\.\d+)?$/.test(node.text))
          throw notEvaluated(node, 'operators');
        return { kind: 'scalar', line, value: Number(node.text) };
      default:
        throw notEvaluated(
          node,
          node.type === 'for_expr' ? '"for" expressions' : 'operators',
        );
    }
  }

  private async object(node: Node): Result {
    const entries = new Map<string, SourceNode>();
    let isKnown = true;
    for (const element of partsOf(node)) {
      const [name, expression] = partsOf(element);
      const key = /^[\p{L}_][\p{L}\w-]*$/u.test(name.text)
        ? name.text
        : textOf(await this.expression(name.namedChildren));
      const value = await this.expression(expression.namedChildren);
      if (key === undefined || !value) isKnown = false;
      else if (entries.has(key))
        throw errorAt(
          lineOf(name),
          `The key "${key}" is set twice. Remove one.`,
        );
      else entries.set(key, value);
    }
    return isKnown ? { kind: 'map', line: lineOf(node), entries } : undefined;
  }

  private async conditional(node: Node): Result {
    const [condition, whenTrue, whenFalse] = partsOf(node);
    // The grammar groups a chain from the left, and Terraform from the right.
    if (condition.firstChild?.type === 'conditional') {
      throw notEvaluated(node, 'a chain of conditions without parentheses');
    }
    const value = await this.expression(condition.namedChildren);
    if (!value) {
      await this.nameMissingValues(whenTrue);
      await this.nameMissingValues(whenFalse);
      return undefined;
    }
    const text = textOf(value);
    if (text !== 'true' && text !== 'false') {
      throw new UnknownValueError(
        lineOf(node),
        'The condition is neither true nor false.',
      );
    }
    return this.expression(
      (text === 'true' ? whenTrue : whenFalse).namedChildren,
    );
  }

  private async call(node: Node): Result {
    const line = lineOf(node);
    const [{ text: name }, list] = partsOf(node);
    const expressions = list ? partsOf(list) : [];
    if (/^(file|templatefile)$/.test(name)) {
      throw new UnknownValueError(
        line,
        `${name}(${expressions[0]?.text ?? ''}) reads another file. Import that file itself, with its values filled in.`,
      );
    }
    const run = functions.get(name);
    if (!run) throw notEvaluated(node, `the function ${name}()`);
    if (expressions.some(({ type }) => type === 'ellipsis'))
      throw notEvaluated(node, '"..."');

    const args = await this.all(expressions);
    if (!args) return undefined;
    args.forEach(arg => this.meter.checkNesting(arg));
    const value = await run(args, line);
    if (!value) throw notEvaluated(node, `${name}() with these arguments`);
    return this.meter.repeat(value, line, 'Variables and functions');
  }

  private async reference(root: Node, attributes: Node[]): Result {
    const line = lineOf(root);
    const name = [root, ...attributes].map(({ text }) => text).join('');
    const definition = this.definitions.get(name);
    if (!definition?.expression) {
      const cause = definition ? 'has no default' : 'has no value in this file';
      throw new UnknownValueError(
        line,
        `${name} ${cause}. Write its value in its place.`,
      );
    }
    if (this.resolving.has(name))
      throw errorAt(line, `${name} depends on itself.`);
    if (!this.resolved.has(name)) {
      this.resolving.add(name);
      const found = await this.expression(definition.expression.namedChildren);
      this.resolving.delete(name);
      // Set first, so that a type that cannot be applied is looked at once.
      this.resolved.set(name, undefined);
      this.resolved.set(name, found && asDeclared(found, definition.type));
      if (root.text === 'var') this.defaultsUsed.set(name, definition.line);
    }
    const value = this.resolved.get(name);
    if (!value)
      throw new UnknownValueError(
        line,
        `${name}, from line ${definition.line}, cannot be worked out.`,
      );
    return this.meter.repeat(value, line, 'Variables and functions');
  }

  private async select(value: SourceNode, selector: Node): Result {
    let key: string | undefined;
    if (selector.type === 'splat') throw notEvaluated(selector, 'splats (*)');
    if (selector.text.startsWith('.')) {
      key = selector.text.slice(1).trim();
    } else {
      const index = await this.expression(
        partsOf(partsOf(selector)[0])[0].namedChildren,
      );
      if (!index) return undefined;
      key = textOf(index);
    }
    const selected =
      value.kind === 'list'
        ? value.items[Number(key)]
        : key !== undefined && child(value, key);
    if (!selected)
      throw new UnknownValueError(
        lineOf(selector),
        `The value has no element ${selector.text}.`,
      );
    return selected;
  }
}

function notEvaluated(node: Node, what: string): UnknownValueError {
  return new UnknownValueError(
    lineOf(node),
    `Slipway does not evaluate ${what}. Write the value in its place.`,
  );
}
