import type { CampaignState } from '@slipway/plugin-cluster-common';
import { systemActor } from '../audit/entry';
import type { Transaction } from '../database/Database';
import type { Note } from '../requests/stateMachine';
import {
  type CampaignUpdate,
  type StoredCampaign,
  updateCampaign,
} from './campaignStore';
import { dropRemainingMembers } from './memberStore';

const nextStates: Record<CampaignState, CampaignState[]> = {
  planning: ['draft', 'cancelled'],
  draft: ['pending', 'expired', 'cancelled'],
  pending: ['running', 'rejected', 'expired', 'cancelled'],
  running: ['paused', 'stopped', 'finished', 'cancelled'],
  paused: ['running', 'stopped', 'cancelled'],
  stopped: ['running', 'cancelled'],
  finished: [],
  rejected: [],
  cancelled: [],
  expired: [],
};

export function hasEnded(state: CampaignState): boolean {
  return nextStates[state].length === 0;
}

/** States that the page must explain; in the others the message is for the timeline alone. */
const explainedStates: CampaignState[] = ['stopped', 'rejected'];

/**
 * Adds to the audit log, and so to the timeline. Those who may read only some members
 * see it too, so the message names no cluster. Like a plan, a draft leaves no entry.
 */
export function noteOnCampaign(
  tx: Transaction,
  campaign: StoredCampaign,
  event: string,
  { actor = systemActor, message, details }: Note,
): void {
  if (campaign.submitted) {
    tx.audit({
      campaignId: campaign.id,
      environment: campaign.appraisal.environment,
      actor,
      event: `campaign.${event}`,
      message,
      details: { ...details, digest: campaign.digest },
    });
  }
  tx.announce('campaigns');
}

function eventOf(from: CampaignState, to: CampaignState): string {
  if (to !== 'running') {
    return to;
  }
  return from === 'pending' ? 'approved' : 'resumed';
}

/** The one place where a state changes. The campaign must be locked. Resolves to it as it is then. */
export async function moveCampaign(
  tx: Transaction,
  campaign: StoredCampaign,
  update: Omit<CampaignUpdate, 'message'> & { state: CampaignState },
  note: Note,
): Promise<StoredCampaign> {
  const { state } = update;
  if (!nextStates[campaign.state].includes(state)) {
    throw new Error(`A campaign cannot go from ${campaign.state} to ${state}`);
  }
  await updateCampaign(tx.db, campaign.id, {
    ...update,
    message: explainedStates.includes(state) ? note.message : null,
  });
  if (hasEnded(state)) {
    await dropRemainingMembers(tx.db, campaign.id);
  }
  const moved = { ...campaign, ...update };
  noteOnCampaign(tx, moved, eventOf(campaign.state, state), note);
  return moved;
}
