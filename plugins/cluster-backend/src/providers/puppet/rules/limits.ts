import type { JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { partition } from 'lodash';
import { error } from '../../shared/findings';
import { maxNesting } from '../../shared/limits';

const limits = {
  hosts: 500,
  /** etcd's own advice: each further member slows every write. */
  servers: 7,
  manifests: 100,
  /** More than the module has parameters. */
  keys: 400,
  /** Of the whole spec as JSON. */
  characters: 500_000,
  /** Of errors, and again of warnings. */
  findings: 100,
};

function nestsDeeper(value: JsonValue | undefined, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return (
    levels === 0 ||
    Object.values(value).some(child => nestsDeeper(child, levels - 1))
  );
}

export function checkSize(value: JsonValue, path: string): Finding[] {
  if (nestsDeeper(value, maxNesting)) {
    const message = `Values nest more than ${maxNesting} levels deep.`;
    return [error('too-large', path, message)];
  }
  if (JSON.stringify(value).length > limits.characters) {
    const message = `This is more than ${limits.characters} characters of JSON.`;
    return [error('too-large', path, message)];
  }
  return [];
}

export function checkCount(
  what: 'hosts' | 'servers' | 'manifests' | 'keys',
  count: number,
  path: string,
): Finding[] {
  const message = `There are ${count} ${what}. The limit is ${limits[what]}.`;
  return count > limits[what] ? [error('too-large', path, message)] : [];
}

/** Checks one item after another, until there is more wrong than anybody would read. */
export function checkEach<Item>(
  items: Item[],
  check: (item: Item, index: number) => Finding[],
): Finding[] {
  const findings: Finding[][] = [];
  let errors = 0;
  for (const [index, item] of items.entries()) {
    if (errors >= limits.findings) break;
    const found = check(item, index);
    findings.push(found);
    errors += found.filter(isError).length;
  }
  return findings.flat();
}

function isError({ severity }: Finding): boolean {
  return severity === 'error';
}

/** The errors first, so that no number of warnings can hide one. */
export function firstFindings(findings: Finding[]): Finding[] {
  return partition(findings, isError).flatMap(some =>
    some.slice(0, limits.findings),
  );
}
