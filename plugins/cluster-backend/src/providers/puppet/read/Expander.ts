import type { JsonPrimitive, JsonValue } from '@backstage/types';
import { maxNesting } from '../../shared/limits';
import {
  errorAt,
  type SourceNode,
  type SourceScalar,
} from '../../shared/sourceTree';

/** Why a value cannot go into a spec. */
export class Unusable extends Error {
  readonly code: string;

  constructor(code: string, cause: string) {
    super(cause);
    this.code = code;
  }
}

/** Finds the value that Hiera would give for a key. */
export type Lookup = (key: string) => SourceNode | undefined;

const maxExpansion = 4 * 1024 * 1024;
const costOfValue = 8;
const secretText = /\b(?:ENC|DEC(?:\(\d+\))?::\w+)\[|PRIVATE KEY-----/;
const secretName = /(?:secret|token|passw(?:or)?d|[_:]key)$/i;
const call = /^(lookup|hiera|alias|literal)\((["'])([^"']*)\2\)$/;
const emptyExpressions = ['', '::', '""', "''", '"::"', "'::'"];

/** Numbers and booleans that kubectl's YAML has, and Ruby's does not. */
const textInRuby =
  /^(?:[yn]|[-+]?(?:0o\d+|[\d_]+e[-+]?\d+|[\d_]*\.[\d_]*e\d+))$/i;

/** Turns source values into literal ones, as Hiera would without a host's facts. */
export class Expander {
  #spent = 0;

  /** Throws `Unusable` for a secret, and for what only a host or another file knows. */
  expand(node: SourceNode, lookup: Lookup, trail: string[] = []): JsonValue {
    this.#spend(costOfValue, node.line);
    if (node.kind === 'list')
      return node.items.map(item => this.expand(item, lookup, trail));
    const expandText = (text: string): JsonValue =>
      this.#expandText(text, node.line, lookup, trail);
    if (node.kind === 'map') {
      return Object.fromEntries(
        [...node.entries].map(([key, value]) => [
          expandText(key),
          this.expand(value, lookup, trail),
        ]),
      );
    }
    const value = scalarInRuby(node);
    return typeof value === 'string' ? expandText(value) : value;
  }

  #expandText(
    text: string,
    line: number,
    lookup: Lookup,
    trail: string[],
  ): JsonValue {
    this.#spend(text.length, line);
    if (secretText.test(text))
      throw new Unusable('secret-removed', 'It holds a secret.');
    const follow = (key: string): JsonValue =>
      this.expand(referredTo(key, lookup, trail), lookup, [...trail, key]);

    const [, only, , aliased] = call.exec(text.slice(2, -1).trim()) ?? [];
    if (only === 'alias' && /^%\{.*\}$/.test(text)) return follow(aliased);

    // Past the last brace nothing can match, and each "%{" would be searched to the end.
    const end = text.lastIndexOf('}') + 1;
    const expanded = text
      .slice(0, end)
      .replace(/%\{([^}]*)\}/g, (whole, inside: string) => {
        if (emptyExpressions.includes(inside.trim())) return '';
        const [, name, , argument] = call.exec(inside.trim()) ?? [];
        if (name === 'literal') return argument;
        if (!name || name === 'alias') throw unresolved(whole);
        const found = follow(argument);
        // Hiera expands what a lookup finds once more.
        if (typeof found === 'object' || `${found}`.includes('%{'))
          throw unresolved(whole);
        return `${found}`;
      });
    return expanded + text.slice(end);
  }

  #spend(cost: number, line: number): void {
    this.#spent += cost;
    if (this.#spent > maxExpansion)
      throw errorAt(line, 'The lookups (%{ }) expand to too much.');
  }
}

function unresolved(expression: string): Unusable {
  return new Unusable(
    'interpolation-unresolved',
    `Only Puppet knows what ${expression.slice(0, 120)} stands for. Give the value itself.`,
  );
}

function referredTo(key: string, lookup: Lookup, trail: string[]): SourceNode {
  if (secretName.test(key))
    throw new Unusable('secret-removed', `It draws on the secret ${key}.`);
  if (trail.includes(key) || trail.length >= maxNesting) {
    throw new Unusable(
      'interpolation-unresolved',
      `Its lookups run in a circle, or too deep, at ${key}.`,
    );
  }
  const node = lookup(key);
  if (node) return node;
  throw new Unusable(
    'interpolation-unresolved',
    `It looks up ${key}, for which these files have no one value. Add the file that sets it, or give the value itself.`,
  );
}

function scalarInRuby({ value, spelling }: SourceScalar): JsonPrimitive {
  if (spelling && textInRuby.test(spelling)) return spelling;
  const isInexact =
    typeof value === 'number' &&
    (!Number.isFinite(value) ||
      (/^[-+\d_]+$/.test(spelling ?? '') && !Number.isSafeInteger(value)));
  if (!isInexact) return value;
  throw new Unusable(
    'number-inexact',
    'It holds a number that cannot be kept exactly. Put it in quotes.',
  );
}
