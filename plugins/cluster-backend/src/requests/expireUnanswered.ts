import type { Database } from '../database/Database';
import { findUnansweredIds, lockRequest } from './requestStore';
import { moveRequest } from './stateMachine';

/** Frees the cluster and the budget that a forgotten request would hold for ever. */
export async function expireUnanswered(database: Database): Promise<void> {
  for (const id of await findUnansweredIds(database.db)) {
    await database.transaction(async tx => {
      const request = await lockRequest(tx.db, id);
      if (request.state === 'pending') {
        await moveRequest(tx, request, 'expired', {
          message: 'It did not get its votes in time. Nothing was changed.',
        });
      }
    });
  }
}
