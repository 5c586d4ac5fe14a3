import type { JsonObject } from '@backstage/types';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { isRefusal } from './errors';
import type { KubernetesClient, Resource } from './KubernetesClient';

export type FollowEvent =
  | { type: 'listing' }
  | { type: 'seen'; objects: JsonObject[] }
  | { type: 'listed' }
  | { type: 'gone'; object: JsonObject };

const versionedSchema = z.object({
  metadata: z.object({ resourceVersion: z.string() }),
});

const firstPauseMs = 100;
const longestPauseMs = 10_000;

/** 410 is a place that is too old, and 504 in a watch one that is too new. */
const lostPlaceCodes = [410, 500, 504];

/**
 * Lists, then watches from that list on until `signal` aborts. An outage is
 * thrown, so that the caller knows that what it holds is no longer current.
 */
export async function* follow(
  client: Pick<KubernetesClient, 'pages' | 'watch'>,
  resource: Resource,
  signal: AbortSignal,
): AsyncGenerator<FollowEvent> {
  let place: string | undefined;
  let pauseMs = firstPauseMs;

  while (!signal.aborted) {
    const startedAt = Date.now();
    try {
      if (place === undefined) {
        yield { type: 'listing' };
        let listedAt = '';
        for await (const page of client.pages(resource, { signal })) {
          listedAt = page.resourceVersion;
          yield { type: 'seen', objects: page.items };
        }
        yield { type: 'listed' };
        place = listedAt;
      }
      const events = client.watch(resource, place, { signal });
      for await (const { type, object } of events) {
        if (type === 'DELETED') yield { type: 'gone', object };
        else if (type !== 'BOOKMARK') yield { type: 'seen', objects: [object] };
        place =
          versionedSchema.safeParse(object).data?.metadata.resourceVersion ??
          place;
        pauseMs = firstPauseMs;
      }
    } catch (failure) {
      if (signal.aborted) return;
      if (!isRefusal(failure, ...lostPlaceCodes)) throw failure;
      place = undefined;
    }

    // Only watches that keep ending at once, with nothing to say, slow it down.
    if (Date.now() - startedAt > longestPauseMs) pauseMs = firstPauseMs;
    await sleep(pauseMs, undefined, { signal }).catch(() => {});
    pauseMs = Math.min(pauseMs * 2, longestPauseMs);
  }
}
