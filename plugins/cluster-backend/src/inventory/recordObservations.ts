import type { Knex } from 'knex';
import { chunk, keyBy } from 'lodash';
import { sha256 } from '../audit/hash';
import type { Transaction } from '../database/Database';
import type { Observation } from '../providers/provider';
import type { ConnectedTarget } from '../targets/Targets';
import { isNameTaken } from './claims';
import {
  type ClusterRow,
  clusterRow,
  statusColumns,
  unseenColumns,
} from './clusterRow';
import { ledgerOfCluster } from './ledger';

type Identity = Pick<
  ClusterRow,
  | 'name'
  | 'cluster_id'
  | 'owner'
  | 'environment'
  | 'external_id'
  | 'observation_hash'
>;

/** SQLite takes at most 500 rows in one insert. */
const batchSize = 400;

function discoveredRow(
  target: ConnectedTarget,
  observation: Observation,
): ClusterRow {
  return {
    target: target.name,
    name: observation.name,
    provider: target.provider.declaration.id,
    cluster_id: null,
    owner: target.owner,
    environment: observation.environment ?? 'development',
    spec: JSON.stringify(observation.spec),
    ...statusColumns(observation.status),
    external_id: observation.externalId,
    mark: observation.mark ?? null,
    revision: JSON.stringify(observation.revision),
    observation_hash: sha256(JSON.stringify([target.owner, observation])),
  };
}

async function updateRow(
  tx: Transaction,
  stored: Identity,
  seen: ClusterRow,
): Promise<void> {
  const row = clusterRow(tx.db, seen);
  const { cluster_id: _, owner, environment, ...observed } = seen;
  if (
    stored.cluster_id !== null &&
    (seen.mark === stored.cluster_id || seen.external_id === stored.external_id)
  ) {
    await row.update(observed);
  } else if (stored.cluster_id !== null && (await isNameTaken(tx.db, seen))) {
    await row.update({
      ...unseenColumns(
        'missing',
        'It is gone, and a cluster that Slipway did not make has taken its name.',
      ),
      observation_hash: seen.observation_hash,
    });
  } else {
    await row.update(seen);
    if (
      stored.cluster_id !== null ||
      stored.owner !== owner ||
      stored.environment !== environment
    ) {
      tx.announce('inventory');
    }
  }
  tx.announce('clusters');
}

/** Stores what was seen, and rewrites no row that has not changed. */
export async function recordSeen(
  tx: Transaction,
  target: ConnectedTarget,
  observations: Observation[],
): Promise<void> {
  const latest = Object.values(keyBy(observations, 'name'));
  for (const batch of chunk(latest, batchSize)) {
    const identities: Identity[] = await tx
      .db<ClusterRow>('clusters')
      .select(
        'name',
        'cluster_id',
        'owner',
        'environment',
        'external_id',
        'observation_hash',
      )
      .where({ target: target.name })
      .whereIn(
        'name',
        batch.map(observation => observation.name),
      )
      .forUpdate();
    const storedByName = new Map(
      identities.map(identity => [identity.name, identity]),
    );

    const added: ClusterRow[] = [];
    for (const seen of batch.map(observation =>
      discoveredRow(target, observation),
    )) {
      const stored = storedByName.get(seen.name);
      if (!stored) {
        added.push(seen);
      } else if (stored.observation_hash !== seen.observation_hash) {
        await updateRow(tx, stored, seen);
      }
    }
    if (added.length > 0) {
      await tx
        .db('clusters')
        .insert(added)
        .onConflict(['target', 'name'])
        .ignore();
      tx.announce('clusters', 'inventory');
    }
  }
}

/** A managed cluster stays, as missing. A discovered one leaves the inventory. */
async function recordAbsent(
  tx: Transaction,
  rows: Knex.QueryBuilder,
): Promise<void> {
  if (await rows.clone().whereNull('cluster_id').delete()) {
    tx.announce('clusters', 'inventory');
  }
  if (
    await rows
      .clone()
      .update(unseenColumns('missing', 'It was deleted outside Slipway.'))
  ) {
    tx.announce('clusters');
  }
}

export async function recordGone(
  tx: Transaction,
  target: string,
  gone: { name: string; externalId: string },
): Promise<void> {
  await recordAbsent(
    tx,
    clusterRow(tx.db, { target, name: gone.name }).where({
      external_id: gone.externalId,
    }),
  );
}

/**
 * Deals with the clusters that a complete list lacked. The list says nothing
 * of one that is yet to be written, or was written after it began.
 */
export async function recordListed(
  tx: Transaction,
  target: string,
  list: { names: Set<string>; begunAt: number },
): Promise<void> {
  const expected: string[] = await tx
    .db('clusters')
    .where({ target })
    .whereNot({ phase: 'missing' })
    .where(made =>
      made.whereNotNull('external_id').orWhereExists(ledgerOfCluster(tx.db)),
    )
    .whereNotExists(
      ledgerOfCluster(tx.db).where('recorded_at', '>=', list.begunAt),
    )
    .whereNotExists(
      tx.db('requests').where({
        cluster_id: tx.db.ref('clusters.cluster_id'),
        state: 'running',
      }),
    )
    .pluck('name');
  for (const names of chunk(
    expected.filter(name => !list.names.has(name)),
    batchSize,
  )) {
    await recordAbsent(
      tx,
      tx.db('clusters').where({ target }).whereIn('name', names),
    );
  }
}
