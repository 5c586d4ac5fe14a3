import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { compact, minBy } from 'lodash';
import { formatPath, info, warning } from '../../shared/findings';
import { type SourceNode, textOf } from '../../shared/sourceTree';
import { byLikeness, listOf } from '../../shared/suggest';
import { keys, profileClass } from '../data/keys';
import {
  type Parameter,
  parametersOf,
  puppetType,
  refusals,
} from '../parameters';
import { checkHiera, nearestKey } from '../rules/checkHiera';
import type { DataFile } from './dataFiles';
import { Expander, type Lookup, Unusable } from './Expander';
import { nameKey } from './hosts';

/** An import names no target, so a key of either release is good. */
const moduleVersions = [2, 3] as const;
const mostSuggestions = 50;
const mostRespelled = 5;
const readElsewhere = [keys.role, keys.manifests, nameKey];

export function parametersNamed(key: string): Parameter[] {
  return compact(moduleVersions.map(version => parametersOf(version).get(key)));
}

export function pathOf(key: string): string {
  return formatPath(['hiera', key]);
}

/** Takes from files what a spec can hold, and notes all the rest. */
export class ParameterReader {
  readonly #findings: Finding[] = [];
  readonly #expander = new Expander();
  /** The keys that were left out, by the reason. */
  readonly #refused = new Map<keyof typeof refusals | 'other', Set<string>>();
  #unknownCount = 0;

  read({ data }: DataFile, lookup: Lookup): JsonObject {
    const hiera: JsonObject = {};
    for (const [key, node] of data) {
      const value = this.#isSettable(key, node)
        ? this.#valueOf(key, node, lookup)
        : undefined;
      if (value !== undefined) hiera[key] = value;
    }
    return hiera;
  }

  /** Nothing, and a finding, if the value cannot go into a spec. */
  expand(key: string, node: SourceNode, lookup: Lookup): JsonValue | undefined {
    try {
      return this.#expander.expand(node, lookup, [key]);
    } catch (failure) {
      if (!(failure instanceof Unusable)) throw failure;
      this.#warn(
        failure.code,
        key,
        node,
        `Left out ${key}. ${failure.message}`,
      );
      return undefined;
    }
  }

  findings(): Finding[] {
    const groups = [...this.#refused].map(([reason, names]) => {
      const all = [...names].join(', ');
      if (reason === 'other') {
        const message = `Left out what is not a parameter of the module: ${listOf([...names])}.`;
        return info('rest-left-out', 'hiera', message);
      }
      return reason === 'secret'
        ? warning(
            'secret-removed',
            'hiera',
            `Took out ${all}. A new cluster gets secrets of its own, and an adopted one keeps those it has.`,
          )
        : warning(
            'key-removed',
            'hiera',
            `Took out ${all}. ${refusals[reason]}`,
          );
    });
    return [...this.#findings, ...groups];
  }

  #isSettable(key: string, node: SourceNode): boolean {
    if (readElsewhere.includes(key)) return false;
    const parameters = parametersNamed(key);
    if (parameters.some(({ refusal }) => !refusal)) return true;

    const refusal = key.startsWith(`${profileClass}::`)
      ? 'secret'
      : parameters[0]?.refusal;
    const isMeantForModule = /^\W*k8s?[^a-z0-9]/i.test(key);
    if (
      !refusal &&
      isMeantForModule &&
      ++this.#unknownCount <= mostSuggestions
    ) {
      const [nearest] = byLikeness(
        key,
        moduleVersions.map(version => nearestKey(key, version)),
      );
      const message = `Left out ${key}, which the module does not have and Puppet ignores. The nearest key is ${nearest}.`;
      this.#warn('key-unknown', key, node, message);
    } else {
      const reason = refusal ?? 'other';
      this.#refused.set(
        reason,
        (this.#refused.get(reason) ?? new Set<string>()).add(key),
      );
    }
    return false;
  }

  #valueOf(
    key: string,
    node: SourceNode,
    lookup: Lookup,
  ): JsonValue | undefined {
    const value = this.expand(key, node, lookup);
    if (value === null) {
      const message = `Left out ${key}, which has no value. Puppet then uses the module's default.`;
      this.#warn('value-missing', key, node, message);
      return undefined;
    }
    if (value === undefined) return undefined;

    const fits = (candidate?: JsonValue): boolean =>
      parametersNamed(key).some(({ type }) =>
        puppetType(type).accepts(candidate),
      );
    const spelling = node.kind === 'scalar' ? node.spelling : undefined;
    if (spelling && !fits(value) && fits(spelling)) {
      const message = `${key} takes text, and is read as "${spelling}". Without quotes, Puppet reads ${value} and fails.`;
      this.#warn('value-unquoted', key, node, message);
      return spelling;
    }
    for (const number of respelledNumbers(node).slice(0, mostRespelled)) {
      const message = `As in Puppet, ${textOf(number)} is read as the number ${number.value}. Put it in quotes if it is text.`;
      this.#warn('value-unquoted', key, number, message);
    }
    return value;
  }

  #warn(code: string, key: string, node: SourceNode, message: string): void {
    this.#findings.push(
      warning(code, pathOf(key), `Line ${node.line}: ${message}`),
    );
  }
}

/** Such as `1.30` and `0644`. */
function respelledNumbers(
  node: SourceNode,
): Extract<SourceNode, { kind: 'scalar' }>[] {
  if (node.kind === 'list') return node.items.flatMap(respelledNumbers);
  if (node.kind === 'map')
    return [...node.entries.values()].flatMap(respelledNumbers);
  const isRespelled = /^[-+]?(0\d+|\d+\.\d*0)$/.test(node.spelling ?? '');
  return isRespelled ? [node] : [];
}

/** Wrong types and formats, by whichever release takes each value better. */
export function checkValues(
  hiera: JsonObject,
  path: (string | number)[],
): Finding[] {
  return Object.entries(hiera).flatMap(([key, value]) => {
    const verdicts = moduleVersions
      .filter(version => parametersOf(version).has(key))
      .map(moduleVersion =>
        checkHiera({ [key]: value }, { moduleVersion, path }),
      );
    return minBy(verdicts, 'length') ?? [];
  });
}
