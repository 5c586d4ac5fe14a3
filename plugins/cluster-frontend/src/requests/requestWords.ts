import {
  RiAlarmWarningLine,
  RiCheckboxBlankCircleLine,
  RiCheckboxCircleLine,
  RiCloseCircleLine,
  RiCodeSSlashLine,
  RiForbidLine,
  RiHistoryLine,
  RiHourglassLine,
  RiLoader4Line,
  RiPauseCircleLine,
  RiShieldLine,
  RiSkipForwardLine,
  RiTestTubeLine,
  RiThumbDownLine,
  RiThumbUpLine,
  RiTimeLine,
  RiUserLine,
} from '@remixicon/react';
import {
  type Environment,
  type RequestState,
  type RequestSummary,
  type StepState,
  type Vote,
  openStates,
} from '@slipway/plugin-cluster-common';
import type { StatusWord } from '../ui/StatusLabel';

export const requestWords: Record<RequestState, StatusWord> = {
  pending: { label: 'Awaiting approval', tone: 'warning', icon: RiTimeLine },
  approved: { label: 'Approved', tone: 'busy', icon: RiThumbUpLine },
  running: { label: 'Running', tone: 'busy', icon: RiLoader4Line },
  converging: { label: 'Converging', tone: 'busy', icon: RiLoader4Line },
  succeeded: { label: 'Succeeded', tone: 'good', icon: RiCheckboxCircleLine },
  failed: { label: 'Failed', tone: 'bad', icon: RiCloseCircleLine },
  rejected: { label: 'Rejected', tone: 'bad', icon: RiThumbDownLine },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: RiForbidLine },
  stale: { label: 'Stale', tone: 'warning', icon: RiHistoryLine },
  expired: { label: 'Expired', tone: 'neutral', icon: RiHourglassLine },
};

/** What each state means for the reader. */
const requestMeanings: Record<RequestState, string> = {
  pending: 'Nothing changes until this plan is approved.',
  approved: 'Slipway checks the plan once more, then starts the steps.',
  running: 'Slipway is carrying out the approved plan.',
  converging:
    'The steps are done. Slipway is waiting for the cluster to match the plan.',
  succeeded: 'The approved plan was carried out.',
  failed: 'The plan was not completed.',
  rejected: 'Nothing was changed.',
  cancelled: 'No further step will run. Finished steps are not undone.',
  stale:
    'The plan no longer held when it was about to run, so nothing was changed.',
  expired: 'It did not get its votes in time, so nothing was changed.',
};

/** An approved request has a message only while something holds it up. */
function isHeldUp({
  state,
  message,
}: Pick<RequestSummary, 'state' | 'message'>): boolean {
  return Boolean(message) && state !== 'pending' && openStates.includes(state);
}

const waitWords = {
  person: { label: 'Waiting for a person', tone: 'warning', icon: RiUserLine },
  step: { label: 'Waiting between steps', tone: 'busy', icon: RiHourglassLine },
} satisfies Record<string, StatusWord>;

export function stateWord(
  request: Pick<RequestSummary, 'state' | 'message' | 'waitsFor'>,
): StatusWord {
  if (request.waitsFor) {
    return waitWords[request.waitsFor];
  }
  return isHeldUp(request)
    ? { label: 'On hold', tone: 'warning', icon: RiPauseCircleLine }
    : requestWords[request.state];
}

export function stateMeaning(request: RequestSummary): string {
  if (request.waitsFor) {
    return request.state === 'converging'
      ? 'The steps are done. It keeps its approval, and goes on once somebody has done this:'
      : 'It keeps its approval. Its next step cannot start yet:';
  }
  return isHeldUp(request)
    ? 'It keeps its approval, and goes on by itself.'
    : requestMeanings[request.state];
}

export function isFlagged({ emergency }: RequestSummary): boolean {
  return emergency !== undefined && !emergency.review;
}

export const emergencyWords = {
  flagged: {
    label: 'Unreviewed emergency',
    tone: 'bad',
    icon: RiAlarmWarningLine,
  },
  reviewed: {
    label: 'Reviewed emergency',
    tone: 'neutral',
    icon: RiAlarmWarningLine,
  },
} satisfies Record<string, StatusWord>;

export const environmentWords: Record<Environment, StatusWord> = {
  development: {
    label: 'Development',
    tone: 'neutral',
    icon: RiCodeSSlashLine,
  },
  staging: { label: 'Staging', tone: 'busy', icon: RiTestTubeLine },
  production: { label: 'Production', tone: 'warning', icon: RiShieldLine },
};

export const stepWords: Record<StepState, StatusWord> = {
  waiting: {
    label: 'Not started',
    tone: 'neutral',
    icon: RiCheckboxBlankCircleLine,
  },
  deferred: { ...waitWords.step, label: 'Waiting' },
  running: requestWords.running,
  succeeded: { ...requestWords.succeeded, label: 'Done' },
  skipped: { label: 'Skipped', tone: 'neutral', icon: RiSkipForwardLine },
  failed: requestWords.failed,
  cancelled: requestWords.cancelled,
};

export const voteWords: Record<Vote['decision'], StatusWord> = {
  approve: { ...requestWords.approved, tone: 'good' },
  reject: requestWords.rejected,
};

export const reviewWords = {
  met: { ...requestWords.succeeded, label: 'Met' },
  waiting: { ...requestWords.pending, label: 'Waiting' },
  unmet: { ...stepWords.waiting, label: 'Not met' },
} satisfies Record<string, StatusWord>;
