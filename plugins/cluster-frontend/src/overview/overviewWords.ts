import {
  RiAlertLine,
  RiCheckboxCircleLine,
  RiCloseCircleLine,
  RiLoader4Line,
  RiQuestionLine,
} from '@remixicon/react';
import {
  type Release,
  type SupportState,
  supportStateSchema,
} from '@slipway/plugin-cluster-common';
import sortBy from 'lodash/sortBy';
import { DateTime } from 'luxon';
import { countOf } from '../campaigns/campaignWords';
import { declarationOf } from '../targets/providers';
import { formatDistance, listOf } from '../ui/format';
import type { StatusWord } from '../ui/StatusLabel';

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export function clustersIn(count: number): string {
  return countOf(count, 'cluster');
}

export const supportWords: Record<SupportState, StatusWord> = {
  ended: { label: 'Out of support', tone: 'bad', icon: RiCloseCircleLine },
  ending: { label: 'Deprecated', tone: 'warning', icon: RiAlertLine },
  unknown: { label: 'Unknown', tone: 'neutral', icon: RiQuestionLine },
  pending: { label: 'Checking', tone: 'neutral', icon: RiLoader4Line },
  supported: { label: 'Supported', tone: 'good', icon: RiCheckboxCircleLine },
};

function supportWord(
  { state, endsAt }: Release['support'],
  now: DateTime,
): StatusWord {
  const word = supportWords[state];
  if (!endsAt) {
    return word;
  }
  const end = DateTime.fromISO(endsAt);
  const verb = end > now ? 'Ends' : 'Ended';
  return { ...word, label: `${verb} ${formatDistance(end, now)}` };
}

export function describeRelease(release: Release, now: DateTime): string {
  const { provider, version, clusters, support } = release;
  const title = declarationOf(provider)?.title ?? provider;
  const where = support.targets ? ` on ${listOf(support.targets, 'and')}` : '';
  const { label } = supportWord(support, now);
  return `${title} ${version}, ${clustersIn(clusters)}. Support${where}: ${label.toLowerCase()}`;
}

/** The worst that holds for a minor's releases, and whether it holds only for some of their clusters. */
export function worstSupport(
  releases: Release[],
  now: DateTime,
): { word: StatusWord; partly: boolean } {
  const supports = sortBy(
    releases.map(({ support }) => support),
    ({ state }) => supportStateSchema.options.indexOf(state),
    'endsAt',
  );
  const [worst] = supports;
  return {
    word: supportWord(worst, now),
    partly: supports.some(
      ({ state, targets }) => targets || state !== worst.state,
    ),
  };
}
