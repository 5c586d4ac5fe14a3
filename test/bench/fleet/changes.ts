import type { ClusterClient } from '@slipway/plugin-cluster-common';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeLatency, percentile, round } from '../figures';
import { describePages, type PageTiming, timePage } from '../portal/pages';
import { type Change, Churn } from './Churn';
import { changeShownIn } from './shoots';
import type { Site } from './Site';

const perSecond = 100;
/** Shares no factor with the number of targets, so that all are sampled. */
const sampleEvery = 47;
const shortestPollMs = 40;
const patienceMs = 30_000;

/** From the moment that the change was sent. Infinite if it does not show. */
async function timeUntilShown(
  client: ClusterClient,
  { number, cluster, sentAt }: Change,
): Promise<number> {
  const query = { target: cluster.target, q: cluster.name };
  for (;;) {
    const { items } = await client.listClusters(query);
    const elapsed = performance.now() - sentAt;
    if (changeShownIn(items[0].status.message) >= number) {
      return elapsed;
    }
    if (elapsed > patienceMs) {
      return Infinity;
    }
    // Asking ever less often keeps a backend that has fallen behind from falling further.
    await sleep(Math.max(shortestPollMs, elapsed / 10));
  }
}

async function countStale(
  client: ClusterClient,
  churn: Churn,
): Promise<number> {
  let stale = 0;
  let cursor: string | undefined;
  do {
    const page = await client.listClusters({ limit: 500, cursor });
    stale += page.items.filter(
      ({ name, status }) =>
        changeShownIn(status.message) !== (churn.latest.get(name) ?? -1),
    ).length;
    cursor = page.pageInfo.nextCursor;
  } while (cursor);
  return stale;
}

/** One reader, who asks for a page each second. */
async function browse({ portal }: Site, forMs: number): Promise<PageTiming[]> {
  const end = performance.now() + forMs;
  const timings: PageTiming[] = [];
  while (performance.now() < end) {
    timings.push(await timePage(portal.team.developer, timings.length));
    await sleep(1000);
  }
  return timings;
}

export async function measureChanges(site: Site, forMs: number): Promise<void> {
  const { card, garden, portal } = site;
  const client = portal.team.developer.cluster;
  const churn = new Churn(garden, perSecond);
  const before = await portal.vitals();
  const probes: Promise<number>[] = [];
  const faults: unknown[] = [];
  const [pages] = await Promise.all([
    card.attempt('Pages during the changes', () => browse(site, forMs)),
    churn.run(forMs, change => {
      if (change.number % sampleEvery === 0) {
        probes.push(
          timeUntilShown(client, change).catch(fault => {
            faults.push(fault);
            return Infinity;
          }),
        );
      }
    }),
  ]);
  const after = await portal.vitals();
  const delays = await Promise.all(probes);
  await sleep(1000);

  card.report(
    `Status changes in a fleet of ${round(garden.size)}`,
    [
      `the API server's own answer: ${describeLatency(churn.writeMs)}`,
      `until visible in the API: ${describeLatency(delays)}`,
      ...(faults.length > 0 ? [`${faults.length} failed: ${faults[0]}`] : []),
      `the backend's CPU: ${round((100 * (after.cpuMs - before.cpuMs)) / forMs)}% of a core`,
      `entities offered to the catalog: ${after.copies.offered - before.copies.offered}`,
      ...describePages(pages ?? []).map(line => `meanwhile, ${line}`),
    ],
    [
      {
        what: 'changes a second',
        value: Math.round((churn.writeMs.length * 1000) / forMs),
        limit: { atLeast: perSecond },
      },
      {
        what: 'p95 until visible',
        value: percentile(delays, 95) / 1000,
        unit: 's',
        limit: { atMost: 1 },
      },
      {
        what: 'entities that would be written to the catalog',
        value: after.copies.differing - before.copies.differing,
        limit: { atMost: 0 },
      },
      {
        what: 'clusters without their last change at the end',
        value: await countStale(client, churn),
        limit: { atMost: 0 },
      },
    ],
  );
}
