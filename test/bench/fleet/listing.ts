import { groupBy, map } from 'lodash';
import { describeLatency, describeTime, percentile, round } from '../figures';
import { describePages, timePages } from '../portal/pages';
import type { Goal } from '../Scorecard';
import type { KubectlTimes } from './kubectl';
import type { Site } from './Site';

const pageRounds = 75;

export interface PageFigure {
  size: number;
  p95: number;
}

/** The goals hold for the largest fleet only. */
interface Standing {
  kubectl?: KubectlTimes;
  isLargest: boolean;
}

/** The portal must be shut down, and is left running. */
export async function measureFirstInventory(
  { card, garden, portal }: Site,
  { kubectl, isLargest }: Standing,
): Promise<void> {
  await portal.emptyDatabase();
  const { bootMs, inventoryMs } = await portal.startUp(garden.size);
  const kubectlMs = kubectl?.jsonMs ?? NaN;
  const goal: Goal = {
    what: 'against kubectl',
    value: inventoryMs / kubectlMs,
    unit: 'times',
    limit: { atMost: 0.5 },
  };
  card.report(
    `Empty database to an inventory of ${round(garden.size)}`,
    [
      `kubectl get shoots -A -o json: ${describeTime(kubectlMs)}`,
      `the inventory: ${describeTime(inventoryMs)}`,
      `before that, loading the backend and migrating: ${describeTime(bootMs)}`,
    ],
    isLargest ? [goal] : [],
  );
}

export async function measurePage(
  { card, garden, portal }: Site,
  { kubectl, isLargest }: Standing,
  smallest?: PageFigure,
): Promise<PageFigure> {
  // Autovacuum does this within a minute of the load, at a moment of its own.
  await portal.database.query(async db => db.raw('vacuum analyze'));
  const timings = await timePages(portal.team.developer, pageRounds);
  const p95 = percentile(map(timings, 'pageMs'), 95);
  const kubectlMs = kubectl?.tableMs ?? NaN;
  const goals: Goal[] = [
    {
      what: 'against the baseline route',
      value: p95 / percentile(map(timings, 'baselineMs'), 95),
      unit: 'times',
      limit: { atMost: 2 },
    },
    {
      what: 'against kubectl',
      value: kubectlMs / p95,
      unit: 'times faster',
      limit: { atLeast: 200 },
    },
  ];
  if (smallest) {
    goals.push({
      what: `against a fleet of ${round(smallest.size)}`,
      value: p95 / smallest.p95,
      unit: 'times',
      limit: { atMost: 2 },
    });
  }
  card.report(
    `A page of 50 out of ${round(garden.size)}`,
    [
      `kubectl get shoots -A: ${describeTime(kubectlMs)}`,
      ...describePages(timings),
      ...map(
        groupBy(timings, 'query'),
        (own, query) => `  ${query}: ${describeLatency(map(own, 'pageMs'))}`,
      ),
    ],
    isLargest ? goals : [],
  );
  return { size: garden.size, p95 };
}
