import {
  RiCheckboxBlankCircleLine,
  RiDraftLine,
  RiEqualLine,
  RiErrorWarningLine,
  RiHeartPulseLine,
  RiIndeterminateCircleLine,
  RiListCheck3,
  RiLoader4Line,
  RiPauseCircleLine,
  RiStopCircleLine,
} from '@remixicon/react';
import type {
  CampaignState,
  CampaignSummary,
  MemberState,
} from '@slipway/plugin-cluster-common';
import { requestWords, stepWords } from '../requests/requestWords';
import type { StatusWord } from '../ui/StatusLabel';

const stateWords: Record<CampaignState, StatusWord> = {
  planning: { label: 'Planning', tone: 'busy', icon: RiLoader4Line },
  draft: { label: 'Draft', tone: 'neutral', icon: RiDraftLine },
  pending: requestWords.pending,
  running: { ...requestWords.running, label: 'Rolling out' },
  paused: { label: 'Paused', tone: 'warning', icon: RiPauseCircleLine },
  stopped: { label: 'Stopped', tone: 'bad', icon: RiStopCircleLine },
  finished: { ...requestWords.succeeded, label: 'Finished' },
  rejected: requestWords.rejected,
  cancelled: requestWords.cancelled,
  expired: requestWords.expired,
};

/** One that left clusters behind does not look like a success. */
export function campaignWord({ state, counts }: CampaignSummary): StatusWord {
  return state === 'finished' && (counts.failed || counts.skipped)
    ? { label: 'Partly done', tone: 'warning', icon: RiErrorWarningLine }
    : stateWords[state];
}

export const campaignMeanings: Record<CampaignState, string> = {
  planning: 'Slipway is planning each cluster. You can leave and come back.',
  draft: 'Only you can see it. Nothing changes until you submit it.',
  pending: 'Nothing changes until it is approved.',
  running: 'Each wave begins when the one before it has ended.',
  paused: 'Clusters that are under way finish, and no others begin.',
  stopped: 'Clusters that are under way finish, and no others begin.',
  finished: 'Every wave has ended.',
  rejected: 'Nothing was changed.',
  cancelled: 'No further cluster begins. What is done is not undone.',
  expired: 'It was not approved in time, so nothing was changed.',
};

/** In the order in which they are shown: what is behind, under way, ahead and left out. */
export const memberWords: Record<MemberState, StatusWord> = {
  succeeded: requestWords.succeeded,
  failed: requestWords.failed,
  skipped: { ...stepWords.skipped, tone: 'warning' },
  soaking: { label: 'Soaking', tone: 'busy', icon: RiHeartPulseLine },
  running: requestWords.running,
  waiting: { label: 'Planned', tone: 'neutral', icon: RiListCheck3 },
  cancelled: requestWords.cancelled,
  excluded: {
    label: 'Excluded',
    tone: 'warning',
    icon: RiIndeterminateCircleLine,
  },
  unchanged: { label: 'Unchanged', tone: 'neutral', icon: RiEqualLine },
  unplanned: {
    label: 'Not planned',
    tone: 'neutral',
    icon: RiCheckboxBlankCircleLine,
  },
};

/** "1 cluster", or "1,200 clusters". */
export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
