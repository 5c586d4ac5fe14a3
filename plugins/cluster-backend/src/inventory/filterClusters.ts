import type { ClusterFilter } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { pickBy } from 'lodash';
import { now } from '../database/clock';
import { whereContains } from '../database/whereContains';
import { groupRefSchema } from '../identity/groupRef';
import { versionColumns } from './versionColumns';

const dayMs = 86_400_000;

/** A release takes in its builds: 1.28.9 finds 1.28.9+rke2r1. */
function whereVersion(rows: Knex.QueryBuilder, text: string): void {
  const { version, minor, version_order } = versionColumns(text.trim());
  if (minor !== null && version === minor) {
    rows.where({ minor });
  } else if (/^\d+\.\d+\.\d+$/.test(version ?? '') && version_order) {
    rows.where({ version_order });
  } else {
    rows.where({ version: version ?? text });
  }
}

/** The phase and health of a cluster are `unknown` unless its target is observed. */
export function filterClusters(
  db: Knex,
  filter: ClusterFilter,
  observedTargets: string[],
): Knex.QueryBuilder {
  const { q, target, provider, owner, environment, version } = filter;
  const rows = db('clusters').where(
    pickBy({
      target,
      provider,
      environment,
      owner: owner && (groupRefSchema.safeParse(owner).data ?? owner),
    }),
  );
  for (const column of ['phase', 'health'] as const) {
    if (filter[column] === 'unknown') {
      rows.where(unknown =>
        unknown
          .where(column, 'unknown')
          .orWhereNotIn('target', observedTargets),
      );
    } else if (filter[column]) {
      rows.where(column, filter[column]).whereIn('target', observedTargets);
    }
  }
  for (const [column, isSet] of [
    ['clusters.cluster_id', filter.managed],
    ['drift', filter.drifted],
  ] as const) {
    if (isSet !== undefined) {
      rows[isSet ? 'whereNotNull' : 'whereNull'](column);
    }
  }
  if (version) {
    whereVersion(rows, version);
  }
  if (filter.expiresInDays) {
    rows.whereIn(
      'clusters.cluster_id',
      db('expiries')
        .select('cluster_id')
        .where('expires_at', '<=', now(db, filter.expiresInDays * dayMs)),
    );
  }
  if (q) {
    whereContains(rows, 'name', q);
  }
  return rows;
}
