import {
  type ClusterClient,
  type ClusterRequest,
  type RequestState,
  openStates,
} from '@slipway/plugin-cluster-common';

export type ActionId = 'approve' | 'reject' | 'retry' | 'cancel';

interface RequestAction {
  label: string;
  /** Where it is shown even to those who may not use it, with the reason. */
  states: readonly RequestState[];
  variant: 'primary' | 'secondary';
  destructive?: boolean;
  question: string;
  consequence: string;
  confirm: string;
  comment?: 'optional' | 'required';
  send(
    api: ClusterClient,
    request: ClusterRequest,
    comment: string,
  ): Promise<ClusterRequest>;
}

export const requestActions: Record<ActionId, RequestAction> = {
  approve: {
    label: 'Approve',
    states: ['pending'],
    variant: 'primary',
    question: 'Approve this plan?',
    consequence:
      'Your vote is for exactly this plan. If it has changed by the time it would run, nothing runs.',
    confirm: 'Approve plan',
    comment: 'optional',
    send: (api, { id, plan }, comment) =>
      api.approve(id, { digest: plan.digest, comment: comment || undefined }),
  },
  reject: {
    label: 'Reject',
    states: ['pending'],
    variant: 'secondary',
    destructive: true,
    question: 'Reject this request?',
    consequence:
      'Say what would have to change. The requester can then edit and resubmit it.',
    confirm: 'Reject request',
    comment: 'required',
    send: (api, { id }, comment) => api.reject(id, { comment }),
  },
  retry: {
    label: 'Retry',
    states: ['failed'],
    variant: 'primary',
    question: 'Retry this request?',
    consequence:
      'The same plan runs again. What already exists is not made twice.',
    confirm: 'Retry request',
    send: (api, { id }) => api.retry(id),
  },
  cancel: {
    label: 'Cancel request',
    states: openStates,
    variant: 'secondary',
    destructive: true,
    question: 'Cancel this request?',
    consequence: 'No further step will run. Finished steps are not undone.',
    confirm: 'Yes, cancel it',
    send: (api, { id }) => api.cancel(id),
  },
};

const order: ActionId[] = ['approve', 'reject', 'retry', 'cancel'];

export function offeredActions({ state, can }: ClusterRequest): ActionId[] {
  return order.filter(
    id => can[id].allowed || requestActions[id].states.includes(state),
  );
}

/** Why offered actions cannot be used, each reason once. */
export function refusals(request: ClusterRequest): string[] {
  const reasons = offeredActions(request)
    .map(id => request.can[id])
    .flatMap(({ allowed, reason }) => (allowed || !reason ? [] : [reason]));
  return [...new Set(reasons)];
}
