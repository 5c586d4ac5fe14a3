import type { Vote } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { now, toIso } from '../database/clock';

export interface StoredVote extends Vote {
  /** The voter's, when the vote was cast. */
  groups: string[];
}

export async function readVotes(
  db: Knex,
  requestId: string,
): Promise<StoredVote[]> {
  const rows = await db('votes')
    .where({ request_id: requestId })
    .orderBy(['cast_at', 'voter']);
  return rows.map(row => ({
    voter: row.voter,
    groups: JSON.parse(row.groups),
    decision: row.decision,
    comment: row.comment ?? undefined,
    at: toIso(Number(row.cast_at)),
  }));
}

function columnsOf(requestId: string, vote: Omit<StoredVote, 'at'>): object {
  return {
    request_id: requestId,
    voter: vote.voter,
    groups: JSON.stringify(vote.groups),
    decision: vote.decision,
    comment: vote.comment ?? null,
  };
}

/** Replaces the voter's earlier vote: whoever has approved may still reject. */
export async function saveVote(
  db: Knex,
  requestId: string,
  vote: Omit<StoredVote, 'at'>,
): Promise<void> {
  await db('votes')
    .insert({ ...columnsOf(requestId, vote), cast_at: now(db) })
    .onConflict(['request_id', 'voter'])
    .merge();
}

/** For a request that votes cast elsewhere cover. They keep their times. */
export async function copyVotes(
  db: Knex,
  requestId: string,
  votes: StoredVote[],
): Promise<void> {
  for (const vote of votes) {
    await db('votes').insert({
      ...columnsOf(requestId, vote),
      cast_at: Date.parse(vote.at),
    });
  }
}

/** Kept apart from the plan so that "waiting for me" is one query. */
export async function setAwaitedGroups(
  db: Knex,
  requestId: string,
  groups: string[],
): Promise<void> {
  await db('awaited_groups').where({ request_id: requestId }).delete();
  if (groups.length > 0) {
    await db('awaited_groups').insert(
      groups.map(group => ({ request_id: requestId, group_ref: group })),
    );
  }
}
