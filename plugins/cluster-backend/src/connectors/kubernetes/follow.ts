import type { JsonObject } from '@backstage/types';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { isRefusal } from './errors';
import type {
  KubernetesClient,
  Resource,
  WatchEvent,
} from './KubernetesClient';

export type FollowEvent<Item> =
  | { type: 'listing' }
  | { type: 'seen'; items: Item[] }
  | { type: 'listed' }
  | { type: 'gone'; item: Item };

const metadataSchema = z.object({
  metadata: z.object({
    name: z.string().optional(),
    resourceVersion: z.string().optional(),
  }),
});

const firstPauseMs = 100;
const longestPauseMs = 10_000;

/** 410 is a place that is too old, and 504 in a watch one that is too new. */
const lostPlaceCodes = [410, 500, 504];

function metadataOf(
  object: JsonObject,
): z.infer<typeof metadataSchema>['metadata'] {
  return metadataSchema.safeParse(object).data?.metadata ?? {};
}

/** No batch holds an object twice, so the caller misses none of its states. */
function* inBatches<Item>(
  events: WatchEvent[],
  read: (object: JsonObject) => Item,
): Generator<FollowEvent<Item>> {
  const batch = new Map<string | undefined, Item>();
  function* flush(): Generator<FollowEvent<Item>> {
    if (batch.size > 0) yield { type: 'seen', items: [...batch.values()] };
    batch.clear();
  }
  for (const { type, object } of events) {
    if (type === 'DELETED') {
      yield* flush();
      yield { type: 'gone', item: read(object) };
    } else if (type !== 'BOOKMARK') {
      const { name } = metadataOf(object);
      if (batch.has(name)) yield* flush();
      batch.set(name, read(object));
    }
  }
  yield* flush();
}

/**
 * Lists, then watches from that list on until `signal` aborts. An outage is
 * thrown, so that the caller knows that what it holds is no longer current.
 */
export async function* follow<Item>(
  client: Pick<KubernetesClient, 'pages' | 'watch'>,
  resource: Resource,
  read: (object: JsonObject) => Item,
  signal: AbortSignal,
): AsyncGenerator<FollowEvent<Item>> {
  let place: string | undefined;
  let pauseMs = firstPauseMs;

  while (!signal.aborted) {
    const startedAt = Date.now();
    try {
      if (place === undefined) {
        yield { type: 'listing' };
        let listedAt = '';
        for await (const page of client.pages(resource, read, { signal })) {
          listedAt = page.resourceVersion;
          yield { type: 'seen', items: page.items };
        }
        yield { type: 'listed' };
        place = listedAt;
      }
      for await (const events of client.watch(resource, place, { signal })) {
        yield* inBatches(events, read);
        for (const { object } of events) {
          place = metadataOf(object).resourceVersion ?? place;
          pauseMs = firstPauseMs;
        }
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
