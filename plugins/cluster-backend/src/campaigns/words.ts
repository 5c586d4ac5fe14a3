import { sum } from 'lodash';
import type { Counts } from './memberStore';

export function countClusters(counts: Counts): string {
  const size = sum(Object.values(counts));
  return `${size.toLocaleString('en')} ${size === 1 ? 'cluster' : 'clusters'}`;
}

const outcomes = [
  ['succeeded', 'succeeded'],
  ['failed', 'failed'],
  ['skipped', 'skipped'],
  ['cancelled', 'cancelled'],
  ['running', 'still running'],
  ['soaking', 'still soaking'],
] as const;

/** "198 succeeded, 2 skipped" */
export function describeOutcomes(counts: Counts): string {
  return outcomes
    .flatMap(([state, word]) =>
      counts[state] ? `${counts[state].toLocaleString('en')} ${word}` : [],
    )
    .join(', ');
}
