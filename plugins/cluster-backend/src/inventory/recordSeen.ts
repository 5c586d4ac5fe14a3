import { chunk, omit, pickBy } from 'lodash';
import { sha256 } from '../audit/hash';
import type { Transaction } from '../database/Database';
import type { Observation } from '../providers/provider';
import { findNewestRequest } from '../requests/requestStore';
import type { ConnectedTarget } from '../targets/Targets';
import { isNameTaken } from './claims';
import {
  type ClusterRow,
  clusterRow,
  statusColumns,
  unseenColumns,
} from './clusterRow';
import { driftColumns } from './drift';
import { auditChanges, auditOutside } from './outsideEvents';
import { recordAbsent } from './recordAbsence';

/** SQLite takes at most 500 rows in one insert. */
const batchSize = 400;

const createdOutside = {
  event: 'cluster.created',
  message: 'Created outside Slipway.',
};

function discoveredRow(
  target: ConnectedTarget,
  observation: Observation,
): ClusterRow {
  const row = {
    target: target.name,
    name: observation.name,
    provider: target.provider.declaration.id,
    cluster_id: null,
    owner: target.owner,
    environment: observation.environment ?? 'development',
    spec: JSON.stringify(observation.spec),
    ...statusColumns(observation.status),
    external_id: observation.externalId,
    spec_environment: observation.environment ?? null,
    mark: observation.mark ?? null,
    revision: JSON.stringify(observation.revision),
    approved_spec: null,
    drift: null,
  };
  return { ...row, observation_hash: sha256(Object.values(row).join('\n')) };
}

/** Most changes are of the status, and need not store the spec anew. */
async function writeChanges(
  tx: Transaction,
  stored: ClusterRow,
  columns: Partial<ClusterRow>,
): Promise<void> {
  await clusterRow(tx.db, stored).update({
    ...pickBy(
      columns,
      (value, column) => value !== stored[column as keyof ClusterRow],
    ),
    observation_hash: columns.observation_hash,
  });
}

/** Another cluster has the name of the stored one. Resolves to whether the row is now free for it. */
async function makeWay(
  tx: Transaction,
  stored: ClusterRow,
  seen: ClusterRow,
): Promise<boolean> {
  if (!(await isNameTaken(tx.db, stored))) {
    await clusterRow(tx.db, stored).delete();
    return true;
  }
  if (!(await recordAbsent(tx, stored))) {
    return true;
  }
  const columns = unseenColumns(
    'missing',
    'It is gone, and a cluster that Slipway did not make has taken its name.',
  );
  if (stored.status !== columns.status) {
    auditOutside(tx, seen, createdOutside);
  }
  await clusterRow(tx.db, stored).update({
    ...columns,
    observation_hash: seen.observation_hash,
  });
  return false;
}

/** Resolves to whether the observation has found its row. */
async function updateRow(
  tx: Transaction,
  { connection }: ConnectedTarget,
  seen: ClusterRow,
  observation: Observation,
): Promise<boolean> {
  const stored = await clusterRow(tx.db, seen).forUpdate().first();
  if (!stored) {
    return false;
  }
  tx.announce('clusters');
  // The mark counts only until the cluster has been seen, since a copy of it carries the mark too.
  const isSame =
    stored.external_id === null
      ? seen.mark === stored.cluster_id
      : seen.external_id === stored.external_id;
  if (!isSame) {
    return !(await makeWay(tx, stored, seen));
  }

  if (JSON.parse(stored.status).apiServer !== observation.status.apiServer) {
    tx.announce('inventory');
  }
  if (stored.revision !== null && stored.spec !== seen.spec) {
    await auditChanges(tx, connection, stored, observation);
  }
  if (stored.approved_spec === null) {
    await writeChanges(tx, stored, seen);
    if (
      stored.owner !== seen.owner ||
      stored.environment !== seen.environment
    ) {
      tx.announce('inventory');
    }
  } else {
    const columns = driftColumns(
      connection,
      JSON.parse(stored.approved_spec),
      observation,
    );
    // An observation from before a run's write would take that write back out of the approved spec.
    const mayPredateWrite =
      columns.approved_spec !== stored.approved_spec &&
      (await findNewestRequest(tx.db, stored))?.state === 'converging';
    await writeChanges(tx, stored, {
      ...omit(seen, 'cluster_id', 'owner', 'environment', 'approved_spec'),
      ...(mayPredateWrite ? { drift: columns.drift } : columns),
    });
  }
  return true;
}

/**
 * Stores what was seen, and rewrites no row that has not changed. What a first
 * look at a target finds was not seen being created.
 */
export async function recordSeen(
  tx: Transaction,
  target: ConnectedTarget,
  observations: Observation[],
  { firstLook }: { firstLook: boolean },
): Promise<void> {
  const latest = new Map(
    observations.map(observation => [observation.name, observation]),
  );
  for (const batch of chunk([...latest.values()], batchSize)) {
    const stored = await tx
      .db<ClusterRow>('clusters')
      .select('name', 'observation_hash')
      .where({ target: target.name })
      .whereIn(
        'name',
        batch.map(observation => observation.name),
      );
    const hashes = new Map(stored.map(row => [row.name, row.observation_hash]));

    const added: ClusterRow[] = [];
    for (const observation of batch) {
      const seen = discoveredRow(target, observation);
      const hash = hashes.get(seen.name);
      if (
        hash === undefined ||
        (hash !== seen.observation_hash &&
          !(await updateRow(tx, target, seen, observation)))
      ) {
        added.push(seen);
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
    if (!firstLook) {
      added.forEach(row => auditOutside(tx, row, createdOutside));
    }
  }
}
