import type { Knex } from 'knex';
import { runsIn, updateRun } from './runStore';

function withTurn(db: Knex, turn: 'waiting' | 'holding'): Knex.QueryBuilder {
  return runsIn(db, ['approved', 'running']).where({ turn });
}

/** The requests that the free slots are for: emergencies, then the others, each in order of approval. */
export async function findNextInLine(
  db: Knex,
  maxRuns: number,
): Promise<string[]> {
  const holders = await withTurn(db, 'holding').pluck('requests.id');
  return holders.length >= maxRuns
    ? []
    : withTurn(db, 'waiting')
        .orderByRaw('emergency is null')
        .orderBy(['approved_at', 'number'])
        .limit(maxRuns - holders.length)
        .pluck('requests.id');
}

/** Puts a locked request in line, and resolves to whether its turn has come. */
export async function takeSlot(
  db: Knex.Transaction,
  requestId: string,
  maxRuns: number,
): Promise<boolean> {
  // Without it, two replicas could each count the same slot as free.
  await db('slot_lock').forUpdate().first();
  await updateRun(db, requestId, { turn: 'waiting' });
  if (!(await findNextInLine(db, maxRuns)).includes(requestId)) {
    return false;
  }
  // A task from before a pause has ended, which must not be held against the run.
  await updateRun(db, requestId, { turn: 'holding', task_id: null });
  return true;
}

/** Gives up the slot, or the place in line. */
export function standAside(db: Knex, requestId: string): Promise<void> {
  return updateRun(db, requestId, { turn: 'aside' });
}
