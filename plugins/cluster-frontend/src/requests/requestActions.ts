import {
  type ClusterClient,
  type ClusterRequest,
  type RequestState,
  openStates,
} from '@slipway/plugin-cluster-common';
import type { Wording } from './ConfirmDialog';
import { isFlagged } from './requestWords';

/** Those that {@link ActionDialog} confirms and sends. */
export type ConfirmedAction = Exclude<ActionId, 'cleanUp'>;

export type ActionId = Exclude<
  keyof ClusterRequest['can'],
  'comment' | 'confirm'
>;

interface ActionButton {
  label: string;
  primary?: boolean;
  /** Where it is shown even to those who may not use it, with the reason. */
  applies(request: ClusterRequest): boolean;
}

const inState =
  (...states: RequestState[]): ActionButton['applies'] =>
  ({ state }) =>
    states.includes(state);

export const actionButtons: Record<ActionId, ActionButton> = {
  approve: { label: 'Approve', primary: true, applies: inState('pending') },
  reject: { label: 'Reject', applies: inState('pending') },
  cancel: { label: 'Cancel request', applies: inState(...openStates) },
  emergency: { label: 'Run as emergency', applies: inState('pending') },
  reviewEmergency: {
    label: 'Review emergency',
    primary: true,
    applies: isFlagged,
  },
  retry: { label: 'Retry', primary: true, applies: inState('failed') },
  cleanUp: { label: 'Request deletion', applies: inState('failed') },
};

interface Confirmation extends Wording {
  send(
    api: ClusterClient,
    request: ClusterRequest,
    text: string,
  ): Promise<ClusterRequest>;
}

export const confirmations: Record<ConfirmedAction, Confirmation> = {
  approve: {
    question: 'Approve this plan?',
    consequence:
      'Your vote is for exactly this plan. If it has changed by the time it would run, nothing runs.',
    confirm: 'Approve plan',
    approves: true,
    text: { label: 'Comment', required: false },
    send: (api, { id, plan }, comment) =>
      api.approve(id, { digest: plan.digest, comment: comment || undefined }),
  },
  reject: {
    question: 'Reject this request?',
    consequence:
      'Say what would have to change. The requester can then edit and resubmit it.',
    confirm: 'Reject request',
    destructive: true,
    text: { label: 'Comment', required: true },
    send: (api, { id }, comment) => api.reject(id, { comment }),
  },
  cancel: {
    question: 'Cancel this request?',
    consequence: 'No further step will run. Finished steps are not undone.',
    confirm: 'Yes, cancel it',
    destructive: true,
    send: (api, { id }) => api.cancel(id),
  },
  emergency: {
    question: 'Run this without its votes?',
    consequence:
      'It runs ahead of every waiting request, on your word alone. The approvers are alerted, and it stays flagged until a second person has reviewed it.',
    confirm: 'Run now',
    destructive: true,
    approves: true,
    text: { label: 'Reason', required: true },
    send: (api, { id, plan }, reason) =>
      api.runAsEmergency(id, { digest: plan.digest, reason }),
  },
  reviewEmergency: {
    question: 'Review this emergency',
    consequence:
      'Say whether it was justified. Your review goes into the audit log and lifts the flag. It undoes nothing.',
    confirm: 'Record review',
    text: { label: 'Comment', required: true },
    send: (api, { id }, comment) => api.reviewEmergency(id, { comment }),
  },
  retry: {
    question: 'Retry this request?',
    consequence:
      'The same plan runs again. What already exists is not made twice.',
    confirm: 'Retry request',
    send: (api, { id }) => api.retry(id),
  },
};
