import type { Timing } from '../../config/readSettings';
import { readClock } from '../../database/clock';
import type { Database, Transaction } from '../../database/Database';
import type { Lease } from '../../database/Leases';
import { readSights } from '../../targets/sightStore';
import {
  lockCampaign,
  type StoredCampaign,
  updateCampaign,
} from '../campaignStore';
import { moveCampaign } from '../stateMachine';
import { type Judgement, judgeMember } from './judgeMember';
import { moveMember } from './moveMember';
import { type EndedRow, readEnded } from './rolloutStore';

function isNews(member: EndedRow, { state, well_since }: Judgement): boolean {
  return (
    state !== member.state ||
    (well_since !== undefined && member.well_since === null)
  );
}

async function countFailures(
  tx: Transaction,
  campaign: StoredCampaign,
  newFailures: number,
): Promise<void> {
  const { id, state, wave, rollout } = campaign;
  const failures = campaign.failures + newFailures;
  await updateCampaign(tx.db, id, { failures });
  if (
    (state === 'running' || state === 'paused') &&
    (wave === 0 || failures >= rollout.failureLimit)
  ) {
    const message =
      wave === 0
        ? 'It has stopped, because its canary failed.'
        : `It has stopped at its failure limit of ${rollout.failureLimit}.`;
    await moveCampaign(tx, campaign, { state: 'stopped' }, { message });
  }
}

/** Takes up what has become of the members under way. A failure and the stop that it causes share a transaction. */
export async function settleMembers(
  { id, change, rollout }: StoredCampaign,
  lease: Lease,
  { database, timing }: { database: Database; timing: Timing },
): Promise<void> {
  const ended = await readEnded(database.db, id);
  if (ended.length === 0) {
    return;
  }
  const sights = await readSights(database.db);
  const watch = {
    now: await readClock(database.db),
    soakMs: change.kind === 'adopt' ? undefined : rollout.soakSeconds * 1000,
    patienceMs: timing.convergeMs,
  };
  const news = ended.flatMap(member => {
    const isObserved = sights.get(member.target)?.observed ?? false;
    const judgement = judgeMember(member, { ...watch, isObserved });
    return isNews(member, judgement) ? [{ member, judgement }] : [];
  });
  if (news.length === 0) {
    return;
  }
  await lease.transaction(async tx => {
    const campaign = await lockCampaign(tx.db, id);
    let failures = 0;
    for (const { member, judgement } of news) {
      const moved = await moveMember(tx, member, judgement);
      failures += Number(moved && judgement.state === 'failed');
    }
    if (failures > 0) {
      await countFailures(tx, campaign, failures);
    }
  });
}
