import { maxBy } from 'lodash';
import { canonicalJson, sha256 } from '../../audit/hash';
import type { Timing } from '../../config/readSettings';
import type { Transaction } from '../../database/Database';
import type { StoredCampaign } from '../campaignStore';
import { moveCampaign } from '../stateMachine';
import { assignWaves, readLineUp } from './planningStore';

/** Once every member of a locked campaign is planned: fixes the waves, and the digest that votes will name. */
export async function sealDraft(
  tx: Transaction,
  campaign: StoredCampaign,
  { answerMs }: Timing,
): Promise<void> {
  const { id, rollout } = campaign;
  await assignWaves(tx.db, id, rollout);
  const members = await readLineUp(tx.db, id);
  await moveCampaign(
    tx,
    campaign,
    {
      state: 'draft',
      digest: sha256(canonicalJson({ members, rollout })),
      waveCount: (maxBy(members, 'wave')?.wave ?? -1) + 1,
      answerInMs: answerMs,
    },
    { message: 'Every member is planned.' },
  );
}
