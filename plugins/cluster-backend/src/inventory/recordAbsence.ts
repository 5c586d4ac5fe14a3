import { systemActor } from '../audit/entry';
import type { Transaction } from '../database/Database';
import { type ClusterRow, clusterRow, unseenColumns } from './clusterRow';
import { ledgerOfCluster } from './ledger';
import { auditOutside, auditSubjectOf, findUnseenWrite } from './outsideEvents';

export interface List {
  names: Set<string>;
  begunAt: number;
}

/** A managed cluster stays, as missing, unless a request deleted it. Resolves to whether it stays. */
export async function recordAbsent(
  tx: Transaction,
  row: ClusterRow,
): Promise<boolean> {
  const { target, name, owner } = row;
  if (row.phase === 'missing') {
    return true;
  }
  const requested =
    (await findUnseenWrite(tx.db, row))?.intent.operation === 'delete';
  const missing = row.cluster_id !== null && !requested;
  if (missing) {
    await clusterRow(tx.db, row).update(
      unseenColumns('missing', 'It was deleted outside Slipway.'),
    );
  } else {
    await clusterRow(tx.db, row).delete();
    tx.announce('inventory');
  }
  if (requested) {
    // Its request may have been cancelled or timed out, and then records nothing more.
    tx.audit({
      actor: systemActor,
      event: 'cluster.deleted',
      ...auditSubjectOf(row),
      message: 'Seen to be gone, as requested.',
    });
  } else {
    const event = missing ? 'cluster.missing' : 'cluster.deleted';
    auditOutside(tx, row, {
      event,
      message: 'Deleted outside Slipway.',
      details: { target, name, owner },
    });
  }
  tx.announce('clusters');
  return missing;
}

export async function recordGone(
  tx: Transaction,
  target: string,
  gone: { name: string; externalId: string },
): Promise<void> {
  const row = await clusterRow(tx.db, { target, name: gone.name })
    .where({ external_id: gone.externalId })
    .forUpdate()
    .first();
  if (row) {
    await recordAbsent(tx, row);
  }
}

/**
 * Deals with the clusters that a complete list lacked. The list says nothing
 * of one that is yet to be written, or was written after it began.
 */
export async function recordListed(
  tx: Transaction,
  target: string,
  list: List,
): Promise<void> {
  const ledger = ledgerOfCluster(tx.db);
  const expected: string[] = await tx
    .db('clusters')
    .where({ target })
    .whereNot({ phase: 'missing' })
    .where(made =>
      made.whereNotNull('external_id').orWhereExists(ledger.clone()),
    )
    .whereNotExists(ledger.clone().where('recorded_at', '>=', list.begunAt))
    // A retried create has an old ledger, and its write may be yet to come.
    .where(settled =>
      settled.whereNotNull('external_id').orWhereNotExists(
        tx.db('requests').where({
          cluster_id: tx.db.ref('clusters.cluster_id'),
          state: 'running',
        }),
      ),
    )
    .pluck('name');
  for (const name of expected.filter(known => !list.names.has(known))) {
    const row = await clusterRow(tx.db, { target, name }).forUpdate().first();
    if (row) {
      await recordAbsent(tx, row);
    }
  }
}
