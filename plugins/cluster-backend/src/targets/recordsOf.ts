import type { Knex } from 'knex';
import { groupBy } from 'lodash';
import { now, type StoredTime } from '../database/clock';
import type { ClusterRow } from '../inventory/clusterRow';
import type { Made, ManagedCluster, TargetRecords } from '../providers/records';
import type { SecretStore } from '../secrets/SecretStore';

export function recordsOf(
  target: string,
  db: Knex,
  secrets: SecretStore,
): TargetRecords {
  const underWay = (): Knex.QueryBuilder =>
    db('requests')
      .where({ target })
      .whereIn('state', ['running', 'converging']);

  async function read(filter: { name?: string }): Promise<ManagedCluster[]> {
    const managed = db<ClusterRow>('clusters')
      .where({ target, ...filter })
      .whereNotNull('cluster_id');
    const rows = await managed
      .clone()
      .select('cluster_id', 'name', 'approved_spec');
    const ledgers = groupBy<Made & { cluster_id: string }>(
      await db('ledger')
        .whereIn('cluster_id', managed.clone().select('cluster_id'))
        .orderBy(['recorded_at', 'kind', 'id']),
      'cluster_id',
    );
    const busy = new Set<string>(await underWay().pluck('cluster_id'));
    return rows.map(row => ({
      id: row.cluster_id!,
      name: row.name,
      spec: JSON.parse(row.approved_spec!),
      made: (ledgers[row.cluster_id!] ?? []).map(({ kind, id }) => ({
        kind,
        id,
      })),
      isIdle: !busy.has(row.cluster_id!),
      secrets: secrets.of(row.cluster_id!),
    }));
  }

  return {
    list: () => read({}),
    find: async name => (await read({ name }))[0],
    async msSinceActivity() {
      const [row]: { time: StoredTime; last: StoredTime | null }[] =
        await db.select({
          time: now(db),
          last: underWay().max('updated_at'),
        });
      return Number(row.time) - Number(row.last);
    },
  };
}
