import type { Knex } from 'knex';
import { clusterRow } from '../inventory/clusterRow';
import { findOpenWait } from '../runs/waitStore';
import type { Participant } from './Participant';
import { findNewestRequest, type StoredRequest } from './requestStore';
import { type Decision, objectionTo, type Situation } from './rights';
import { readVotes } from './voteStore';

export async function readSituation(
  db: Knex,
  request: StoredRequest,
): Promise<Situation> {
  const cluster = await clusterRow(db, request)
    .where({ cluster_id: request.clusterId })
    .first();
  return {
    request,
    votes: await readVotes(db, request.id),
    newest: (await findNewestRequest(db, request))?.id === request.id,
    holder: cluster?.owner,
    wait: await findOpenWait(db, request.id),
  };
}

export async function assertAllowed(
  db: Knex,
  decision: Decision,
  request: StoredRequest,
  participant: Participant,
): Promise<void> {
  const situation = await readSituation(db, request);
  const objection = objectionTo(decision, situation, participant);
  if (objection) {
    throw objection;
  }
}
