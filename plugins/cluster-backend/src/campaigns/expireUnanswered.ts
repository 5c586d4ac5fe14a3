import { readClock } from '../database/clock';
import type { Database } from '../database/Database';
import { findUnansweredIds, lockCampaign } from './campaignStore';
import { moveCampaign } from './stateMachine';

/** Ends the drafts that nobody submitted, and the campaigns that nobody approved. */
export async function expireUnanswered(database: Database): Promise<void> {
  for (const id of await findUnansweredIds(database.db)) {
    await database.transaction(async tx => {
      const campaign = await lockCampaign(tx.db, id);
      // A draft that was submitted meanwhile has a new deadline.
      if (
        ['draft', 'pending'].includes(campaign.state) &&
        Date.parse(campaign.answerBy) <= (await readClock(tx.db))
      ) {
        await moveCampaign(
          tx,
          campaign,
          { state: 'expired' },
          { message: 'It did not get its votes in time. Nothing was changed.' },
        );
      }
    });
  }
}
