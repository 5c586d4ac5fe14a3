import { ConflictError } from '@backstage/errors';
import {
  type CampaignChange,
  campaignLimits,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { FindingsError } from '../http/FindingsError';
import { tooLarge } from '../http/input';
import { error } from '../providers/shared/findings';
import { findIdsBeingPlanned } from './campaignStore';

const { csvBytes, patchBytes, beingPlanned } = campaignLimits;

export function assertSmallEnough(change: CampaignChange): void {
  if (
    change.kind === 'adopt' &&
    change.owners.from === 'csv' &&
    Buffer.byteLength(change.owners.text) > csvBytes
  ) {
    throw tooLarge(csvBytes);
  }
  if (
    change.kind === 'patch' &&
    Buffer.byteLength(JSON.stringify(change.patch)) > patchBytes
  ) {
    throw new FindingsError([
      error(
        'too-large',
        'change.patch',
        `A campaign's patch is at most ${patchBytes / 1024} kB as JSON.`,
      ),
    ]);
  }
}

export async function assertRoomToPlan(
  db: Knex,
  requester: string,
): Promise<void> {
  if ((await findIdsBeingPlanned(db, requester)).length >= beingPlanned) {
    throw new ConflictError(
      `You have ${beingPlanned} campaigns being planned, which is the limit. Wait for one, or cancel it.`,
    );
  }
}
