import type { Knex } from 'knex';
import { readRowsAfter } from './chain';
import { checkpointLine, entryLine } from './verifier/exportFormat';

/** The stored entries that a checkpoint covers, sound or not, and then the checkpoint. */
export async function* streamLog(
  db: Knex,
  checkpoint: { sequence: number; token: string },
): AsyncGenerator<string> {
  let after = 0;
  while (after < checkpoint.sequence) {
    const rows = await readRowsAfter(db, after);
    yield rows
      .filter(row => row.sequence <= checkpoint.sequence)
      .map(entryLine)
      .join('');
    after = rows.at(-1)?.sequence ?? checkpoint.sequence;
  }
  yield checkpointLine(checkpoint.token);
}
