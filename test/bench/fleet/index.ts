import { sortBy, uniq } from 'lodash';
import { z } from 'zod';
import { Cleanups } from '../../system/harness/Cleanups';
import { round } from '../figures';
import { countFrom, readOptions } from '../options';
import { BenchPortal } from '../portal/BenchPortal';
import type { Memory } from '../portal/benchPlugin';
import type { Scorecard } from '../Scorecard';
import { measureApprovals } from './approvals';
import { measureChanges } from './changes';
import { FleetGarden } from './FleetGarden';
import { timeKubectl } from './kubectl';
import { measureFirstInventory, measurePage, type PageFigure } from './listing';
import { measureMemory, readMemoryWithoutClusters } from './memory';
import { measureRestart } from './restart';
import { namespaceOf, smallestFleet, targetNames } from './shoots';
import type { Site } from './Site';

const optionsShape = {
  sizes: z
    .string()
    .transform((text): unknown[] => text.split(','))
    .pipe(z.array(countFrom(smallestFleet).max(100_000)))
    .transform(sizes => sortBy(uniq(sizes)))
    .default([1000, 10_000]),
  minutes: z.coerce.number().positive().max(30).default(10),
  approvals: countFrom(1).max(200).default(40),
};

async function startSite(card: Scorecard, cleanups: Cleanups): Promise<Site> {
  card.note('Starting the API server and the backend');
  const garden = cleanups.add(await FleetGarden.start());
  const targets = targetNames.map((name, index) => [
    name,
    {
      kubeconfig: garden.kubeconfig(),
      namespace: namespaceOf(name),
      owner: `group:default/team-${index % 2 === 0 ? 'a' : 'b'}`,
    },
  ]);
  const portal = cleanups.add(
    await BenchPortal.start(Object.fromEntries(targets)),
  );
  return { card, garden, portal };
}

/** Leaves the portal running on the largest fleet. */
async function measureSizes(site: Site, sizes: number[]): Promise<void> {
  const { card, garden, portal } = site;
  let smallest: PageFigure | undefined;
  for (const size of sizes) {
    const isLargest = size === sizes.at(-1);
    await portal.shutDown();
    card.note(`Growing the fleet to ${round(size)} Shoots`);
    await garden.growTo(size);
    if (isLargest) {
      await garden.separateStatus();
    }
    card.note('Listing them with kubectl');
    const kubectl = await card.attempt('kubectl', () => timeKubectl(garden));
    await card.attempt('The first inventory', () =>
      measureFirstInventory(site, { kubectl, isLargest }),
    );
    await card.attempt('The copy for the catalog', () =>
      portal.whenCopied(size),
    );
    const page = await card.attempt('A page', () =>
      measurePage(site, { kubectl, isLargest }, smallest),
    );
    smallest ??= page;
  }
}

async function measureUnderChanges(
  site: Site,
  forMs: number,
  empty?: Memory,
): Promise<void> {
  const { card, portal } = site;
  card.note(`Changing statuses for ${round(forMs / 1000)} s`);
  const first = await portal.memory();
  await Promise.all([
    card.attempt('Status changes', () => measureChanges(site, forMs)),
    card.attempt('Memory', () => measureMemory(site, { empty, first }, forMs)),
  ]);
}

export async function benchFleet(
  card: Scorecard,
  args: string[],
): Promise<void> {
  const { sizes, minutes, approvals } = readOptions(args, optionsShape);
  const cleanups = new Cleanups();
  try {
    const site = await startSite(card, cleanups);
    const empty = await card.attempt('Memory with no clusters', () =>
      readMemoryWithoutClusters(site),
    );
    await measureSizes(site, sizes);
    await card.attempt('The changes', () =>
      measureUnderChanges(site, minutes * 60_000, empty),
    );
    await card.attempt('A restart', () => measureRestart(site));
    await card.attempt('Approvals', () => measureApprovals(site, approvals));
    card.report("The backend's log", site.portal.describeLog());
  } finally {
    await cleanups.run();
  }
}
