import {
  RiAlertLine,
  RiCheckboxCircleLine,
  RiCloseCircleLine,
  RiDeleteBinLine,
  RiEyeOffLine,
  RiGitBranchLine,
  RiHeartPulseLine,
  RiHourglassLine,
  RiLoader4Line,
  RiMoonLine,
  RiQuestionLine,
} from '@remixicon/react';
import type {
  BriefStatus,
  ClusterStatus,
  Health,
  Outlook,
  Phase,
  Problem,
} from '@slipway/plugin-cluster-common';
import upperFirst from 'lodash/upperFirst';
import { DateTime } from 'luxon';
import { formatDistance } from '../ui/format';
import type { StatusWord } from '../ui/StatusLabel';

const unknown: StatusWord = {
  label: 'Unknown',
  tone: 'neutral',
  icon: RiQuestionLine,
};

const phaseWords: Record<Phase, StatusWord> = {
  creating: { label: 'Creating', tone: 'busy', icon: RiLoader4Line },
  ready: { label: 'Ready', tone: 'neutral', icon: RiCheckboxCircleLine },
  updating: { label: 'Updating', tone: 'busy', icon: RiLoader4Line },
  hibernated: { label: 'Hibernated', tone: 'neutral', icon: RiMoonLine },
  deleting: { label: 'Deleting', tone: 'busy', icon: RiDeleteBinLine },
  failed: { label: 'Failed', tone: 'bad', icon: RiCloseCircleLine },
  missing: { label: 'Missing', tone: 'bad', icon: RiEyeOffLine },
  unknown,
};

const healthWords: Record<Health, StatusWord> = {
  healthy: { label: 'Healthy', tone: 'good', icon: RiHeartPulseLine },
  degraded: { label: 'Degraded', tone: 'warning', icon: RiAlertLine },
  unhealthy: { label: 'Unhealthy', tone: 'bad', icon: RiCloseCircleLine },
  unknown: { ...unknown, label: 'Health unknown' },
};

export const conditionWords: Record<
  ClusterStatus['conditions'][number]['state'],
  StatusWord
> = {
  ok: { label: 'OK', tone: 'good', icon: RiCheckboxCircleLine },
  progressing: { label: 'Progressing', tone: 'busy', icon: RiLoader4Line },
  failing: { label: 'Failing', tone: 'bad', icon: RiCloseCircleLine },
  unknown,
};

/** Those that need attention come first. */
export const hostWords: Record<
  NonNullable<ClusterStatus['hosts']>[number]['state'],
  StatusWord
> = {
  'not-ready': { label: 'Not ready', tone: 'bad', icon: RiCloseCircleLine },
  waiting: { label: 'Not joined', tone: 'busy', icon: RiHourglassLine },
  unknown,
  ready: { label: 'Ready', tone: 'good', icon: RiCheckboxCircleLine },
};

/** Only an operation that is seen to be under way has progress. */
export function progressOf({
  phase,
  progress,
}: BriefStatus): number | undefined {
  return phaseWords[phase].tone === 'busy' ? progress : undefined;
}

export function phaseWord(status: BriefStatus): StatusWord {
  const word = phaseWords[status.phase];
  const progress = progressOf(status);
  return progress === undefined
    ? word
    : { ...word, label: `${word.label} ${Math.round(progress)}%` };
}

/** Unknown health is news only of a cluster that should be up. */
export function healthWord({
  phase,
  health,
}: BriefStatus): StatusWord | undefined {
  return health !== 'unknown' || phase === 'ready' || phase === 'updating'
    ? healthWords[health]
    : undefined;
}

export const driftWord: StatusWord = {
  label: 'Drifted',
  tone: 'warning',
  icon: RiGitBranchLine,
};

export function isNear(endDate: string, now: DateTime): boolean {
  return DateTime.fromISO(endDate) < now.plus({ days: 7 });
}

/** Only a near end date is news. */
export function endWord(
  endDate: string | undefined,
  now: DateTime,
): StatusWord | undefined {
  if (!endDate || !isNear(endDate, now)) {
    return undefined;
  }
  const end = DateTime.fromISO(endDate);
  return {
    label: end > now ? `Ends ${formatDistance(end, now)}` : 'Past its end date',
    tone: 'warning',
    icon: RiHourglassLine,
  };
}

export function supportWord(support: Outlook['support']): StatusWord {
  const label = upperFirst(support?.classification ?? 'no longer offered');
  return support?.classification === 'supported'
    ? { label, tone: 'good', icon: RiCheckboxCircleLine }
    : { label, tone: 'warning', icon: RiAlertLine };
}

const phaseHeadlines: Partial<Record<Phase, string>> = {
  creating: 'This cluster is being created',
  hibernated: 'This cluster is asleep',
  deleting: 'This cluster is being deleted',
  failed: 'The last operation on this cluster failed',
  missing: 'This cluster is gone from its target',
  unknown: 'It is not known whether this cluster is working',
};

const healthHeadlines: Record<Health, string> = {
  healthy: 'This cluster is working',
  degraded: 'This cluster is working, with problems',
  unhealthy: 'This cluster is not working properly',
  unknown: 'It is not known whether this cluster is working',
};

/** The answer to "is it working?". */
export function headline({ phase, health }: BriefStatus): string {
  return phaseHeadlines[phase] ?? healthHeadlines[health];
}

export function describeLastSeen(seen: {
  phase: Phase;
  health: Health;
}): string {
  return seen.health === 'unknown'
    ? `Last seen ${seen.phase}`
    : `Last seen ${seen.phase} and ${seen.health}`;
}

export function whoseMove(problem: Problem, ownerName: string): string {
  const movers = {
    owner: `the owner, ${ownerName}`,
    platform: 'the platform team',
    cloud: 'the cloud provider',
  };
  return `Next move: ${movers[problem.whoseMove]}`;
}
