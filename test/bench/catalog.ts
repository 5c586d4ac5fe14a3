import { startGarden } from '@slipway/sandbox';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cleanups } from '../system/harness/Cleanups';
import { describeTime, megabytes, round } from './figures';
import { countFrom, readOptions } from './options';
import { BenchPortal } from './portal/BenchPortal';
import { describePages, timePages } from './portal/pages';
import type { Scorecard } from './Scorecard';

const optionsShape = {
  entities: countFrom(100).max(20_000).default(10_000),
  /** How long the catalog is given to take them in, in seconds. */
  patience: countFrom(1).default(300),
  /** In seconds. The catalog processes each entity again every 100 to 150. */
  idle: countFrom(1).default(150),
};

const pollMs = 2000;
const pageRounds = 25;
/** With no catalog at work there is no cycle to wait out. */
const baselineIdleMs = 15_000;

async function countEntities({ team }: BenchPortal): Promise<number> {
  const { totalItems } = await team.developer.api<{ totalItems: number }>(
    '/catalog/entities/by-query?filter=kind=resource&limit=1',
  );
  return totalItems;
}

async function readCatalogMegabytes(portal: BenchPortal): Promise<number> {
  const { rows } = await portal.database.query(
    async db => db.raw('select pg_database_size(current_database()) as bytes'),
    'catalog',
  );
  return megabytes(Number(rows[0].bytes));
}

async function describeRest(
  portal: BenchPortal,
  idleMs: number,
): Promise<string[]> {
  const before = await portal.vitals();
  await sleep(idleMs);
  const after = await portal.vitals();
  const pages = await timePages(portal.team.developer, pageRounds, {
    allowEmpty: true,
  });
  const { rss, live } = await portal.memory();
  return [
    `the backend's CPU over ${describeTime(idleMs)}: ${round((100 * (after.cpuMs - before.cpuMs)) / idleMs)}% of a core`,
    `after a collection: RSS ${round(rss)} MB, live objects ${round(live)} MB`,
    `the catalog's database: ${round(await readCatalogMegabytes(portal))} MB`,
    ...describePages(pages),
  ];
}

/** Resolves to whether the catalog has them all. */
async function measureIntake(
  card: Scorecard,
  portal: BenchPortal,
  { entities, patienceMs }: { entities: number; patienceMs: number },
): Promise<boolean> {
  const { startedAt, cpuMs } = await portal.vitals();
  let readable = 0;
  while (readable < entities && Date.now() - startedAt < patienceMs) {
    await sleep(pollMs);
    readable = await countEntities(portal);
  }
  const tookMs = Date.now() - startedAt;
  card.report(`The catalog takes in ${round(entities)} clusters`, [
    `readable after ${describeTime(tookMs)}: ${round(readable)}, or ${round((readable * 1000) / tookMs)} a second`,
    `the backend's CPU: ${describeTime((await portal.vitals()).cpuMs - cpuMs)}`,
  ]);
  return readable >= entities;
}

/** The catalog is Backstage's, so these figures have no goal. */
export async function benchCatalog(
  card: Scorecard,
  args: string[],
): Promise<void> {
  const { entities, patience, idle } = readOptions(args, optionsShape);
  const cleanups = new Cleanups();
  try {
    card.note("Starting the sandbox's garden and the backend");
    const garden = cleanups.add(
      await startGarden({
        generation: 'v1.107',
        fleet: { shoots: entities, changesPerSecond: 0 },
        reconcile: false,
      }),
    );
    const portal = cleanups.add(
      await BenchPortal.start({
        'fleet-01': {
          kubeconfig: garden.kubeconfig(),
          owner: 'group:default/team-a',
        },
      }),
    );
    await portal.whenCopied(entities);
    card.report(
      `At rest with ${round(entities)} clusters, none in the catalog`,
      await describeRest(portal, Math.min(idle * 1000, baselineIdleMs)),
    );

    await portal.shutDown();
    portal.useRealCatalog();
    await portal.startUp(entities);
    const patienceMs = patience * 1000;
    if (await measureIntake(card, portal, { entities, patienceMs })) {
      card.report(
        'At rest with all of them in the catalog',
        await describeRest(portal, idle * 1000),
      );
    }
    card.report("The backend's log", portal.describeLog());
  } finally {
    await cleanups.run();
  }
}
