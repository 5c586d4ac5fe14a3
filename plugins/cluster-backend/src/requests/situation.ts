import type { Caller } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { clusterRow } from '../inventory/clusterRow';
import { findNewestRequest, type StoredRequest } from './requestStore';
import { type Decision, objectionTo, type Situation } from './rights';
import { readVotes } from './voteStore';

export async function readSituation(
  db: Knex,
  request: StoredRequest,
): Promise<Omit<Situation, 'caller'>> {
  const cluster = await clusterRow(db, request)
    .where({ cluster_id: request.clusterId })
    .first();
  return {
    request,
    votes: await readVotes(db, request.id),
    newest: (await findNewestRequest(db, request))?.id === request.id,
    owner: cluster?.owner ?? request.owner,
  };
}

export async function assertAllowed(
  db: Knex,
  decision: Decision,
  request: StoredRequest,
  caller: Caller,
): Promise<void> {
  const objection = objectionTo(decision, {
    ...(await readSituation(db, request)),
    caller,
  });
  if (objection) {
    throw objection;
  }
}
