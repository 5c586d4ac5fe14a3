import type { CampaignState } from '@slipway/plugin-cluster-common';
import type { Transaction } from '../database/Database';
import type { Lease } from '../database/Leases';
import { lockCampaign, type StoredCampaign } from './campaignStore';

/** Resolves to false, and does nothing, if the campaign has left its state. */
export type GuardedChange = (
  change: (tx: Transaction, locked: StoredCampaign) => Promise<unknown>,
) => Promise<boolean>;

/** Plans are made outside any lock, and a pause or a cancel that came meanwhile wins. */
export function whileIn(
  state: CampaignState,
  campaignId: string,
  lease: Lease,
): GuardedChange {
  return change =>
    lease.transaction(async tx => {
      const locked = await lockCampaign(tx.db, campaignId);
      if (locked.state === state) {
        await change(tx, locked);
      }
      return locked.state === state;
    });
}
