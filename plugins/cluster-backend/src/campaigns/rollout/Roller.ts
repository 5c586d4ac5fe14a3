import { setTimeout as sleep } from 'node:timers/promises';
import type { Lease } from '../../database/Leases';
import {
  getCampaign,
  type StoredCampaign,
  updateCampaign,
} from '../campaignStore';
import { hasMembersIn } from '../memberStore';
import { type GuardedChange, whileIn } from '../whileIn';
import { advanceWave } from './advanceWave';
import { Filer, type FilerDeps } from './Filer';
import { countInLine, findNextWave, readWaiting } from './rolloutStore';
import { Setbacks } from './Setbacks';
import { settleMembers } from './settleMembers';

export type RollerDeps = FilerDeps & { maxRuns: number };

/** Rolls one campaign out. A round reads the members of one wave, and none of the others. */
export class Roller {
  private readonly setbacks: Setbacks;
  private readonly whileRunning: GuardedChange;

  constructor(
    private readonly campaign: StoredCampaign,
    private readonly lease: Lease,
    private readonly deps: RollerDeps,
  ) {
    this.setbacks = new Setbacks(deps.timing);
    this.whileRunning = whileIn('running', campaign.id, lease);
  }

  /** Resolves once there is nothing to do until a person acts. */
  async run(): Promise<void> {
    const { database, timing } = this.deps;
    const { signal } = this.lease;
    const { id } = this.campaign;
    for (;;) {
      signal.throwIfAborted();
      await settleMembers(this.campaign, this.lease, this.deps);
      const campaign = await getCampaign(database.db, id);
      const isBusy = await hasMembersIn(database.db, id, [
        'running',
        'soaking',
      ]);
      if (campaign.state !== 'running' && !isBusy) {
        return;
      }
      if (
        campaign.state !== 'running' ||
        !(await this.advance(campaign, isBusy))
      ) {
        await sleep(timing.pollMs, undefined, { signal });
      }
    }
  }

  /** Resolves to whether it did anything. */
  private async advance(
    campaign: StoredCampaign,
    isBusy: boolean,
  ): Promise<boolean> {
    const { database, maxRuns } = this.deps;
    const { id, wave = 0 } = campaign;
    if ((await findNextWave(database.db, id)) !== wave) {
      await (isBusy ? this.explain(campaign) : this.whileRunning(advanceWave));
      return !isBusy;
    }
    // Filed all at once, a wave would keep everybody else waiting, and could not be stopped.
    const room = maxRuns - (await countInLine(database.db, id));
    const members = await readWaiting(database.db, id, {
      wave,
      exceptOn: this.setbacks.resting,
      limit: Math.max(room, 0),
    });
    if (members.length > 0) {
      const { whileRunning, setbacks, deps } = this;
      await new Filer(campaign, whileRunning, setbacks, deps).fileAll(members);
    }
    await this.explain(campaign, this.setbacks.message);
    return members.length > 0;
  }

  /** Says on the campaign's page what it waits for or, with no message, that it no longer does. */
  private async explain(seen: StoredCampaign, message?: string): Promise<void> {
    if (message !== seen.message) {
      await this.whileRunning(async tx => {
        await updateCampaign(tx.db, seen.id, { message: message ?? null });
        tx.announce('campaigns');
      });
    }
  }
}
