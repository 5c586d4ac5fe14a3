export type Audience = 'requester' | 'owner' | 'reviewers' | 'approvers';

export interface Turn {
  to: Audience[];
  headline: string;
  next: string;
  severity?: 'high' | 'critical';
  /** For a campaign: says how many clusters succeeded, failed and so on. */
  withOutcomes?: boolean;
}

/** By audit event. */
export const turns: Record<string, Turn> = {
  'request.pending': {
    to: ['reviewers'],
    headline: 'Approval needed',
    next: 'The request page has its plan.',
  },
  'request.awaited': {
    to: ['requester', 'reviewers'],
    headline: 'A deletion waits for this',
    next: 'Its end date has passed. Unless this goes through soon, it is deleted.',
    severity: 'high',
  },
  'request.approved': {
    to: ['requester'],
    headline: 'Approved',
    next: 'It needs no more votes.',
  },
  'request.rejected': {
    to: ['requester'],
    headline: 'Rejected',
    next: 'The request page says why.',
  },
  'request.cancelled': {
    to: ['requester', 'reviewers'],
    headline: 'Cancelled',
    next: 'It needs nothing more.',
  },
  'request.delayed': {
    to: ['requester', 'approvers'],
    headline: 'Delayed',
    next: 'It keeps its approval, and starts as soon as it can.',
  },
  'request.paused': {
    to: ['requester', 'approvers'],
    headline: 'Paused',
    next: 'Its target cannot be used. It keeps its approval, and goes on by itself.',
  },
  'request.waiting': {
    to: ['requester', 'owner'],
    headline: 'Your move',
    next: 'The request page says what it waits for.',
  },
  'step.waiting': {
    to: ['requester', 'owner'],
    headline: 'Waiting',
    next: 'Its next step cannot start yet. The request page says what it waits for.',
  },
  'request.resumed': {
    to: ['requester'],
    headline: 'Resumed',
    next: 'Its target can be used again.',
  },
  'request.expired': {
    to: ['requester', 'reviewers'],
    headline: 'Expired',
    next: 'It did not get its votes in time. If it is still wanted, resubmit it.',
  },
  comment: {
    to: ['requester', 'reviewers'],
    headline: 'New comment',
    next: 'The request page has it.',
  },
  'request.stale': {
    to: ['requester'],
    headline: 'Out of date',
    next: 'The approved plan no longer holds. Edit and resubmit it.',
    severity: 'high',
  },
  'request.running': {
    to: ['requester'],
    headline: 'Retried',
    next: 'Its steps run again.',
  },
  'request.failed': {
    to: ['requester', 'owner', 'reviewers', 'approvers'],
    headline: 'Failed',
    next: 'The request page has the cause.',
    severity: 'high',
  },
  'request.succeeded': {
    to: ['requester', 'owner'],
    headline: 'Done',
    next: 'It went as the plan said.',
  },
};

export const emergencyTurn: Turn = {
  to: ['requester', 'owner', 'reviewers', 'approvers'],
  headline: 'Run as an emergency',
  next: 'It runs without its votes, and stays flagged until a second person has reviewed it.',
  severity: 'critical',
};

/** What a campaign says once for all of its requests. Those that fail, or need somebody, speak for themselves. */
export const toldByCampaign = [
  'request.pending',
  'request.approved',
  'request.cancelled',
  'request.resumed',
  'request.stale',
  'request.succeeded',
];

/** By audit event. */
export const campaignTurns: Record<string, Turn | undefined> = {
  'campaign.pending': {
    to: ['reviewers'],
    headline: 'Approval needed',
    next: 'The campaign page has its plans.',
  },
  'campaign.approved': {
    to: ['requester', 'owner'],
    headline: 'Rolling out',
    next: "It is approved. The campaign page has each cluster's plan and wave.",
  },
  'campaign.rejected': {
    to: ['requester'],
    headline: 'Rejected',
    next: 'The campaign page says why.',
  },
  'campaign.expired': {
    to: ['requester', 'reviewers'],
    headline: 'Expired',
    next: 'It did not get its votes in time. If it is still wanted, run it again.',
  },
  'campaign.paused': {
    to: ['requester'],
    headline: 'Paused',
    next: 'No more clusters begin until it is resumed.',
  },
  'campaign.resumed': {
    to: ['requester'],
    headline: 'Resumed',
    next: 'It goes on with the clusters that have not begun.',
  },
  'campaign.stopped': {
    to: ['requester', 'reviewers', 'approvers'],
    headline: 'Stopped',
    next: 'The campaign page lists what failed. Resume or cancel it there.',
    severity: 'high',
  },
  'campaign.cancelled': {
    to: ['requester', 'reviewers', 'owner'],
    headline: 'Cancelled',
    next: 'What is done is not undone.',
    withOutcomes: true,
  },
  'campaign.finished': {
    to: ['requester', 'owner'],
    headline: 'Finished',
    next: "The campaign page has each cluster's outcome.",
    withOutcomes: true,
  },
};
