import { clamp } from 'lodash';
import { setTimeout as sleep } from 'node:timers/promises';
import type { InventoryEvent, Observation } from '../provider';
import type { TargetRecords } from '../records';

const shortestMs = 250;
const longestMs = 30_000;
const checkEveryMs = 1000;

/**
 * Observes a target that cannot be watched, by looking at all of it again and
 * again: often while a run is fresh, and less so the longer nothing happens.
 */
export async function* pollClusters(
  records: TargetRecords,
  signal: AbortSignal,
  look: () => Promise<Observation[]>,
): AsyncIterable<InventoryEvent> {
  while (!signal.aborted) {
    yield { type: 'listing' };
    yield { type: 'seen', observations: await look() };
    yield { type: 'listed' };

    const lookedAt = performance.now();
    for (;;) {
      const pauseMs = clamp(
        (await records.msSinceActivity()) / 10,
        shortestMs,
        longestMs,
      );
      const leftMs = lookedAt + pauseMs - performance.now();
      if (leftMs <= 0) break;
      await sleep(Math.min(leftMs, checkEveryMs), undefined, { signal });
    }
  }
}
