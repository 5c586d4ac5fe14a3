import type { Knex } from 'knex';

export interface CheckpointRow {
  sequence: number;
  key_id: string;
  token: string;
}

export function findNewestCheckpoint(
  db: Knex,
  keyIds: string[],
): Promise<CheckpointRow | undefined> {
  return db<CheckpointRow>('audit_checkpoints')
    .whereIn('key_id', keyIds)
    .orderBy('sequence', 'desc')
    .first();
}

export function readCheckpointsBetween(
  db: Knex,
  after: number,
  through: number,
): Promise<CheckpointRow[]> {
  return db<CheckpointRow>('audit_checkpoints').whereBetween('sequence', [
    after + 1,
    through,
  ]);
}

/** One that is there already covers the same chain, perhaps under a key that has since been retired. */
export async function storeCheckpoint(
  db: Knex,
  row: CheckpointRow,
): Promise<void> {
  await db('audit_checkpoints').insert(row).onConflict('sequence').merge();
}
