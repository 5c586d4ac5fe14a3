import type { JsonObject } from '@backstage/types';
import {
  type Change,
  type Difference,
  openStates,
  valueAt,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { groupBy, isEqual } from 'lodash';
import { type AuditEvent, outsideActor } from '../audit/entry';
import type { Transaction } from '../database/Database';
import type { Connection, Observation } from '../providers/provider';
import { requestOf, type StoredRequest } from '../requests/requestStore';
import { readSteps } from '../runs/stepStore';
import { type ClusterRow, formatClusterRef } from './clusterRow';

/** How an entry names its cluster, for filters and permissions. */
export function auditSubjectOf(
  row: ClusterRow,
): Pick<AuditEvent, 'cluster' | 'owner' | 'provider' | 'environment'> {
  const { owner, provider, environment } = row;
  return { cluster: formatClusterRef(row), owner, provider, environment };
}

export function auditOutside(
  tx: Transaction,
  cluster: ClusterRow,
  event: Pick<AuditEvent, 'event' | 'message' | 'details'>,
): void {
  tx.audit({
    ...event,
    ...auditSubjectOf(cluster),
    actor: outsideActor,
  });
}

/**
 * A managed cluster's last request to run, if its last step began and did not fail,
 * and its outcome has not been seen yet. A run that was cancelled or has timed
 * out counts too, since what it wrote still happens.
 */
export async function findUnseenWrite(
  db: Knex,
  { cluster_id }: ClusterRow,
): Promise<StoredRequest | undefined> {
  const row =
    cluster_id &&
    (await db('requests')
      .where({ cluster_id })
      .whereExists(db('steps').where({ request_id: db.ref('requests.id') }))
      .orderBy('number', 'desc')
      .first());
  if (!row || row.state === 'succeeded') {
    return undefined;
  }
  const request = requestOf(row);
  const lastStep = request.plan.steps.filter(step => step.needed).at(-1);
  const step = lastStep && (await readSteps(db, request.id)).get(lastStep.id);
  return step && step.state !== 'failed' ? request : undefined;
}

/** A request that has ended accounts for its write once, and not for all that follows at the same place. */
function changesToCome(
  { state, plan }: StoredRequest,
  spec: JsonObject,
): Change[] {
  return plan.changes.filter(
    ({ address, before }) =>
      openStates.includes(state) ||
      (address && isEqual(valueAt(spec, address), before)),
  );
}

function isPlanned({ address, after }: Difference, changes: Change[]): boolean {
  return changes.some(change => {
    if (!change.address) {
      return false;
    }
    // The server may fill in a new item, and the provider may compare at another depth.
    const depth = Math.min(address.length, change.address.length);
    const nested =
      address.length !== change.address.length || typeof after === 'object';
    return (
      isEqual(address.slice(0, depth), change.address.slice(0, depth)) &&
      (nested || after === change.after)
    );
  });
}

/** Logs what changed in a spec between two observations, unless a request did it. */
export async function auditChanges(
  tx: Transaction,
  connection: Connection,
  stored: ClusterRow,
  observation: Observation,
): Promise<void> {
  const expected = JSON.parse(stored.spec);
  const departures = connection.compare({ expected, observation });
  const request =
    departures.length > 0 ? await findUnseenWrite(tx.db, stored) : undefined;
  const planned = request ? changesToCome(request, expected) : [];
  const unrequested = departures.filter(
    departure => !isPlanned(departure, planned),
  );
  for (const changes of Object.values(groupBy(unrequested, 'doneBy'))) {
    const { doneBy } = changes[0];
    auditOutside(tx, stored, {
      event: 'cluster.changed',
      message: `Changed ${doneBy ? `by ${doneBy}` : 'outside Slipway'}: ${changes.map(change => change.path).join(', ')}.`,
      details: {
        doneBy,
        changes: changes.map(({ path, before, after }) => ({
          path,
          before,
          after,
        })),
      },
    });
  }
}
