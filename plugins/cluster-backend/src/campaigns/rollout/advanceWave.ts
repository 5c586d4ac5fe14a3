import type { Transaction } from '../../database/Database';
import { type StoredCampaign, updateCampaign } from '../campaignStore';
import { countCoveredMembers, hasMembersIn } from '../memberStore';
import { moveCampaign, noteOnCampaign } from '../stateMachine';
import { countClusters, describeOutcomes } from '../words';
import { findNextWave, moveIntoCanary } from './rolloutStore';

/** For a locked, running campaign whose wave has ended. */
export async function advanceWave(
  tx: Transaction,
  campaign: StoredCampaign,
): Promise<void> {
  const { id, rollout, waveCount } = campaign;
  const wave = await findNextWave(tx.db, id);
  if (wave === undefined) {
    const counts = await countCoveredMembers(tx.db, id);
    const message = `Finished with ${countClusters(counts)}: ${describeOutcomes(counts)}.`;
    const note = { message, details: { counts } };
    await moveCampaign(tx, campaign, { state: 'finished' }, note);
  } else if (await hasMembersIn(tx.db, id, ['succeeded'])) {
    await updateCampaign(tx.db, id, { wave, message: null });
    noteOnCampaign(tx, campaign, 'wave', {
      message: `Wave ${wave} of ${waveCount - 1} begins.`,
      details: { wave },
    });
  } else {
    // A canary that was skipped, cancelled or failed has shown nothing.
    await moveIntoCanary(tx.db, id, { wave, count: rollout.canarySize });
    noteOnCampaign(tx, campaign, 'wave', {
      message: `No cluster has succeeded yet, so wave ${wave} gives another canary.`,
      details: { wave: 0 },
    });
  }
}
