import type { Fact, Size } from '@slipway/plugin-cluster-common';
import { DateTime } from 'luxon';

/** `group:default/team-a` reads `team-a`; another namespace is kept. */
export function shortName(entityRef: string): string {
  return entityRef.replace(/^[^:/]+:/, '').replace(/^default\//, '');
}

/** A sentence of the backend's, with its groups and users by their short names. */
export function readable(sentence: string): string {
  return sentence.replace(/\b(?:group|user):[\w-]+\/(?=\w)/g, shortName);
}

/** "a, b or c". */
export function listOf(items: string[], joiner: 'and' | 'or'): string {
  const type = joiner === 'and' ? 'conjunction' : 'disjunction';
  return new Intl.ListFormat('en-GB', { type }).format(items);
}

/** In the reader's time zone, which it names. */
export function formatDateTime(at: string): string {
  return DateTime.fromISO(at, { locale: 'en' }).toFormat(
    'd MMM yyyy, HH:mm ZZZZ',
  );
}

export function formatRange({ min, max }: Size['nodes']): string {
  return min === max ? `${min}` : `${min}–${max}`;
}

export function sizeFacts(size: Size | undefined): Fact[] {
  if (!size) {
    return [];
  }
  const { nodes, cpus, memoryGiB } = size;
  const parts = [
    `${formatRange(nodes)} ${nodes.min === 1 && nodes.max === 1 ? 'node' : 'nodes'}`,
    cpus && `${formatRange(cpus)} vCPU`,
    memoryGiB && `${formatRange(memoryGiB)} GiB`,
  ];
  return [{ label: 'Size', value: parts.filter(Boolean).join(', ') }];
}

/** A time ahead of `now` is a clock's error, and also reads "just now". */
export function formatAge(time: DateTime, now: DateTime): string {
  return now.diff(time).as('minutes') < 1
    ? 'just now'
    : `${time.toRelative({ base: now, locale: 'en' })}`;
}

/** "in 3 days", or "2 hours ago". */
export function formatDistance(time: DateTime, now: DateTime): string {
  return `${time.toRelative({ base: now, locale: 'en', rounding: 'round' })}`;
}

export function actorName(actor: string): string {
  if (actor === 'slipway') {
    return 'Slipway';
  }
  return actor.startsWith('task:') ? 'A scaffolder task' : shortName(actor);
}
