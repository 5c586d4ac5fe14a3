import type {
  Campaign,
  CampaignState,
  ClusterClient,
} from '@slipway/plugin-cluster-common';
import type { Wording } from '../../requests/ConfirmDialog';

export type ActionId = keyof Campaign['can'];

interface Action extends Wording {
  label: string;
  primary?: boolean;
  /** Where it is shown even to those who may not use it, with the reason. */
  states: CampaignState[];
  send(
    api: ClusterClient,
    seen: { id: string; digest: string },
    text: string,
  ): Promise<Campaign>;
}

export const campaignActions: Record<ActionId, Action> = {
  submit: {
    label: 'Submit',
    primary: true,
    states: ['draft'],
    question: 'Submit this campaign?',
    consequence:
      'Exactly these plans and waves go to approval. The first wave begins as soon as they are approved.',
    confirm: 'Submit campaign',
    send: (api, { id, digest }) => api.submitCampaign(id, { digest }),
  },
  approve: {
    label: 'Approve',
    primary: true,
    states: ['pending'],
    question: 'Approve this campaign?',
    consequence:
      'Your vote is for exactly these plans and waves. A cluster whose plan has changed when its wave begins is skipped.',
    confirm: 'Approve campaign',
    approves: true,
    text: { label: 'Comment', required: false },
    send: (api, { id, digest }, comment) =>
      api.approveCampaign(id, { digest, comment: comment || undefined }),
  },
  reject: {
    label: 'Reject',
    states: ['pending'],
    question: 'Reject this campaign?',
    consequence:
      'Say what would have to change. The requester can then edit a copy of it.',
    confirm: 'Reject campaign',
    destructive: true,
    text: { label: 'Comment', required: true },
    send: (api, { id }, comment) => api.rejectCampaign(id, { comment }),
  },
  pause: {
    label: 'Pause',
    states: ['running'],
    question: 'Pause this campaign?',
    consequence:
      'Clusters that are under way finish. No others begin until it is resumed.',
    confirm: 'Pause campaign',
    send: (api, { id }) => api.pauseCampaign(id),
  },
  resume: {
    label: 'Resume',
    primary: true,
    states: ['paused', 'stopped'],
    question: 'Resume this campaign?',
    consequence:
      'It goes on with the clusters that have not begun. Those that failed are not tried again.',
    confirm: 'Resume campaign',
    send: (api, { id }) => api.resumeCampaign(id),
  },
  cancel: {
    label: 'Cancel campaign',
    states: ['planning', 'draft', 'pending', 'running', 'paused', 'stopped'],
    question: 'Cancel this campaign?',
    consequence:
      'No further cluster begins, and it cannot be resumed. What is done is not undone.',
    confirm: 'Yes, cancel it',
    destructive: true,
    send: (api, { id }) => api.cancelCampaign(id),
  },
  repeat: {
    label: 'Run again',
    states: ['finished', 'rejected', 'cancelled', 'expired'],
    question: 'Plan this campaign again?',
    consequence:
      'A new campaign is planned for the clusters as they are today. Those that have the change are left alone. It needs its own approval.',
    confirm: 'Plan again',
    send: (api, { id }) => api.repeatCampaign(id),
  },
};
