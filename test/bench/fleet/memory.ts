import { map } from 'lodash';
import { setTimeout as sleep } from 'node:timers/promises';
import { round } from '../figures';
import type { Memory } from '../portal/benchPlugin';
import { timePages } from '../portal/pages';
import type { Site } from './Site';

const allowance = 150;
const minuteMs = 60_000;

/** After some calls, so that the code that serves them is loaded and compiled here too. */
export async function readMemoryWithoutClusters({
  portal,
}: Site): Promise<Memory> {
  await timePages(portal.team.developer, 0, { allowEmpty: true });
  return portal.memory();
}

/** Reads the memory after each minute of the changes. `first` is from just before them. */
export async function measureMemory(
  { card, garden, portal }: Site,
  { empty, first }: { empty?: Memory; first: Memory },
  forMs: number,
): Promise<void> {
  const readings = [first];
  const start = performance.now();
  for (let due = minuteMs; due < forMs + minuteMs; due += minuteMs) {
    await sleep(Math.max(0, start + Math.min(due, forMs) - performance.now()));
    readings.push(await portal.memory());
  }

  const describe = (what: string, key: keyof Memory): string =>
    `${what}: ${round(empty?.[key] ?? NaN)} with no clusters, then ${map(readings, key).map(round).join(', ')}`;
  const excess = (key: keyof Memory): number =>
    Math.max(...map(readings, key)) - (empty?.[key] ?? NaN);
  const live = map(readings, 'live');
  card.report(
    `Memory with ${round(garden.size)} clusters, in MB, before the changes and after each minute`,
    [
      describe('RSS as found', 'rssAsFound'),
      describe('RSS after a collection', 'rss'),
      describe('live objects', 'live'),
    ],
    [
      {
        what: 'highest RSS after a collection, over that with no clusters',
        value: excess('rss'),
        unit: 'MB',
        limit: { atMost: allowance },
      },
      {
        what: 'most live objects, over those with no clusters',
        value: excess('live'),
        unit: 'MB',
        limit: { atMost: allowance },
      },
      {
        what: 'live objects at the end, over their lowest',
        value: live.at(-1)! - Math.min(...live),
        unit: 'MB',
        limit: { atMost: allowance / 10 },
      },
    ],
  );
}
