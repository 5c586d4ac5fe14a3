import { ConflictError } from '@backstage/errors';
import {
  type ClusterRef,
  openStates,
  type Plan,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { now } from '../database/clock';
import type { Transaction } from '../database/Database';
import {
  type ClusterRow,
  clusterRow,
  formatClusterRef,
  unseenColumns,
} from './clusterRow';
import { ledgerOfCluster } from './ledger';

/** A row for which nothing was ever made or seen. It keeps no name from anybody. */
function emptyClaim(
  db: Knex,
  ref: ClusterRef,
): Knex.QueryBuilder<ClusterRow, ClusterRow[]> {
  return clusterRow(db, ref)
    .whereNull('external_id')
    .whereNotExists(ledgerOfCluster(db));
}

export async function isNameTaken(db: Knex, ref: ClusterRef): Promise<boolean> {
  return (
    Boolean(await clusterRow(db, ref).first()) &&
    !(await emptyClaim(db, ref).first())
  );
}

/** Makes a new cluster managed, before its first write. Safe to repeat. */
export async function claimCluster(
  tx: Transaction,
  claim: ClusterRef & { clusterId: string; owner: string; plan: Plan },
): Promise<void> {
  const { target, name, clusterId, owner, plan } = claim;
  await emptyClaim(tx.db, claim).delete();
  await clusterRow(tx.db, claim)
    .where({ cluster_id: clusterId, phase: 'missing' })
    .delete();
  await tx
    .db<ClusterRow>('clusters')
    .insert({
      target,
      name,
      provider: plan.provider,
      cluster_id: clusterId,
      owner,
      environment: plan.environment,
      spec: JSON.stringify(plan.intent.spec),
      approved_spec: JSON.stringify(plan.intent.spec),
      ...unseenColumns(
        'creating',
        'The request is approved, and its steps are running.',
      ),
    })
    .onConflict(['target', 'name'])
    .merge(['cluster_id', 'owner', 'environment', 'approved_spec'])
    // A write of an earlier try can land after that try has ended, and is then discovered.
    .whereNull('clusters.cluster_id')
    .where('clusters.mark', clusterId);

  if (
    !(await clusterRow(tx.db, claim).where({ cluster_id: clusterId }).first())
  ) {
    throw new ConflictError(
      `Another cluster has taken the name ${formatClusterRef(claim)}.`,
    );
  }
  tx.announce('clusters', 'inventory');
}

/**
 * Keeps a cluster whose request has ended, and that was never seen, from showing as on its way.
 * If a write may be under way the claim stays, so that what lands has its owner, budget and end date.
 */
export async function abandonClaim(
  tx: Transaction,
  claim: ClusterRef & { clusterId: string },
  { midWrite }: { midWrite: boolean },
): Promise<void> {
  const own = { cluster_id: claim.clusterId };
  if (!midWrite && (await emptyClaim(tx.db, claim).where(own).delete())) {
    tx.announce('inventory');
  }
  await clusterRow(tx.db, claim)
    .where({ ...own, external_id: null })
    .update(
      unseenColumns(
        'missing',
        'Its run has ended, and the target does not show it.',
      ),
    );
  tx.announce('clusters');
}

/** Drops the claims that stayed for a write which, after this long a watch, has not landed. */
export async function dropEmptyClaims(
  tx: Transaction,
  target: string,
  afterMs: number,
): Promise<void> {
  const { db } = tx;
  const dropped = await db('clusters')
    .where({ target, phase: 'missing', external_id: null })
    .whereNotExists(ledgerOfCluster(db))
    .whereNotExists(
      db('requests')
        .where({ cluster_id: db.ref('clusters.cluster_id') })
        .where(live =>
          live
            .whereIn('state', openStates)
            .orWhere('updated_at', '>', now(db, -afterMs)),
        ),
    )
    .delete();
  if (dropped > 0) {
    tx.announce('clusters', 'inventory');
  }
}

/** Takes a managed cluster out of the inventory. Its requests and audit entries stay. */
export async function forgetCluster(
  tx: Transaction,
  { clusterId }: { clusterId: string },
): Promise<void> {
  await tx.db('clusters').where({ cluster_id: clusterId }).delete();
  tx.announce('clusters', 'inventory');
}
