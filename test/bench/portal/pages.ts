import type { Page } from '@slipway/plugin-cluster-common';
import { map } from 'lodash';
import type { Session } from '../../system/harness/session';
import { describeLatency, timed } from '../figures';

const pageSize = 50;
const warmUpRounds = 25;

/** Every order of the list, and filters that keep from a twentieth to most of the fleet. */
const pageQueries = [
  'health=healthy&sort=name',
  'health=degraded&sort=version&order=desc',
  'owner=group:default/team-a&sort=health',
  'environment=production&sort=owner',
  'version=1.30&sort=target',
  'target=fleet-01&sort=version',
  'q=prod&sort=name',
];

export interface PageTiming {
  query: string;
  pageMs: number;
  /** Of the route that only authenticates and asks the permission framework, called just before. */
  baselineMs: number;
}

async function download(session: Session, path: string): Promise<string> {
  const response = await session.fetch(path);
  const text = await response.text();
  if (!response.ok) {
    throw new Error(`${path} answered ${response.status}: ${text}`);
  }
  return text;
}

/** Asks for the queries in turn. An empty page would be too easy, and so is refused. */
export async function timePage(
  session: Session,
  turn: number,
  { allowEmpty = false } = {},
): Promise<PageTiming> {
  const query = pageQueries[turn % pageQueries.length];
  const baseline = await timed(() => download(session, '/bench/baseline'));
  const page = await timed(() =>
    download(session, `/cluster/clusters?limit=${pageSize}&${query}`),
  );
  const { items, totalItems }: Page<unknown> = JSON.parse(page.result);
  if (
    items.length !== Math.min(pageSize, totalItems) ||
    (totalItems === 0 && !allowEmpty)
  ) {
    throw new Error(`${query} gave ${items.length} of ${totalItems}.`);
  }
  return { query, pageMs: page.ms, baselineMs: baseline.ms };
}

/** One call at a time, after some that are not counted. */
export async function timePages(
  session: Session,
  rounds: number,
  options?: { allowEmpty: boolean },
): Promise<PageTiming[]> {
  const timings: PageTiming[] = [];
  while (timings.length < (warmUpRounds + rounds) * pageQueries.length) {
    timings.push(await timePage(session, timings.length, options));
  }
  return timings.slice(warmUpRounds * pageQueries.length);
}

export function describePages(timings: PageTiming[]): string[] {
  return [
    `the baseline route: ${describeLatency(map(timings, 'baselineMs'))}`,
    `the page: ${describeLatency(map(timings, 'pageMs'))}`,
  ];
}
