export type Audience = 'requester' | 'owner' | 'reviewers' | 'approvers';

export interface Turn {
  to: Audience[];
  headline: string;
  next: string;
  severity?: 'high' | 'critical';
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
