import type { Fact, Size } from '@slipway/plugin-cluster-common';
import type { DateTime } from 'luxon';

/** `group:default/team-a` reads `team-a`; another namespace is kept. */
export function shortName(entityRef: string): string {
  return entityRef.replace(/^[^:/]+:/, '').replace(/^default\//, '');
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
