import type { ClusterFilter, Overview } from '@slipway/plugin-cluster-common';
import { filter, groupBy, orderBy, sumBy } from 'lodash';
import { DateTime } from 'luxon';
import type { Settings } from '../config/readSettings';
import type { Database } from '../database/Database';
import type { Inventory } from '../inventory/Inventory';
import { listRequests } from '../requests/listRequests';
import type { Participant } from '../requests/Participant';
import { type CostSources, costsOf } from './costsOf';
import { type Count, countClusters, readStamps } from './overviewStore';
import { releasesOf } from './releasesOf';
import type { SupportCache } from './SupportCache';

export interface OverviewSources
  extends CostSources, Pick<Settings, 'currency'> {
  database: Database;
  inventory: Inventory;
  support: SupportCache;
}

const horizonsInDays = [1, 7, 30];

function statusOf(
  stored: Count<'target' | 'environment' | 'health' | 'phase'>[],
  observedTargets: string[],
): Pick<Overview, 'total' | 'health' | 'failed' | 'missing'> {
  const counts = stored.map((count): typeof count =>
    observedTargets.includes(count.target)
      ? count
      : { ...count, health: 'unknown', phase: 'unknown' },
  );
  return {
    total: sumBy(counts, 'clusters'),
    health: Object.values(
      groupBy(counts, ({ environment, health }) => `${environment} ${health}`),
    ).map(same => ({
      environment: same[0].environment,
      health: same[0].health,
      clusters: sumBy(same, 'clusters'),
    })),
    failed: sumBy(filter(counts, { phase: 'failed' }), 'clusters'),
    missing: sumBy(filter(counts, { phase: 'missing' }), 'clusters'),
  };
}

/**
 * Counts through the list's own filters, so that the two agree. The queries
 * run one after another, and leave the other connections to the observers.
 */
export async function readOverview(
  participant: Participant,
  sources: OverviewSources,
): Promise<Overview> {
  const { database, inventory, support, currency } = sources;
  const { grants } = participant;
  const countByOwner = async (only: ClusterFilter): Promise<Count<'owner'>[]> =>
    countClusters((await inventory.matching(only, grants)).rows(), 'owner');
  const { rows, observedTargets } = await inventory.matching({}, grants);

  const statuses = await countClusters(
    rows(),
    'target',
    'environment',
    'health',
    'phase',
  );
  const versions = await countClusters(
    rows(),
    'target',
    'provider',
    'minor',
    'version',
  );
  const drifted = await countByOwner({ drifted: true });
  const expiring: Overview['expiring'] = [];
  for (const days of horizonsInDays) {
    const counts = await countByOwner({ expiresInDays: days });
    expiring.push({ days, clusters: sumBy(counts, 'clusters') });
  }
  const costs = await costsOf(await readStamps(rows()), grants, sources);
  const waiting = await listRequests(
    database.db,
    { view: 'waiting', limit: 1 },
    participant,
  );

  const answered = versions.map(count => ({
    ...count,
    answer: support.read(count, observedTargets.includes(count.target)),
  }));
  return {
    ...statusOf(statuses, observedTargets),
    releases: releasesOf(answered, DateTime.now()),
    currency,
    costs,
    expiring,
    drifted: orderBy(drifted, ['clusters', 'owner'], ['desc', 'asc']),
    waitingRequests: waiting.totalItems,
  };
}
