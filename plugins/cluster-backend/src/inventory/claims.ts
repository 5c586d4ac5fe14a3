import { ConflictError } from '@backstage/errors';
import type { ClusterRef, Plan } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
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

/** Makes the cluster managed, before its first write. Safe to repeat. */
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
      ...unseenColumns(
        'creating',
        'The request is approved, and its steps are running.',
      ),
    })
    .onConflict(['target', 'name'])
    .ignore();

  if (
    !(await clusterRow(tx.db, claim).where({ cluster_id: clusterId }).first())
  ) {
    throw new ConflictError(
      `Another cluster has taken the name ${formatClusterRef(claim)}.`,
    );
  }
  tx.announce('clusters', 'inventory');
}

/** Keeps a cluster whose request ended before anything was made from showing as on its way. */
export async function abandonClaim(
  tx: Transaction,
  claim: ClusterRef & { clusterId: string },
): Promise<void> {
  await emptyClaim(tx.db, claim)
    .where({ cluster_id: claim.clusterId })
    .update(
      unseenColumns(
        'failed',
        'Its request ended before anything was made. The name is free.',
      ),
    );
  tx.announce('clusters');
}
