import type {
  CampaignSummary,
  MemberState,
} from '@slipway/plugin-cluster-common';
import sum from 'lodash/sum';
import sumBy from 'lodash/sumBy';
import type { StatusWord } from '../ui/StatusLabel';
import { countOf, memberWords } from './campaignWords';

type Counts = CampaignSummary['counts'];

const begun: MemberState[] = [
  'succeeded',
  'failed',
  'skipped',
  'soaking',
  'running',
];

function total(counts: Counts, states: MemberState[]): number {
  return sumBy(states, state => counts[state] ?? 0);
}

/** How many clusters the approval covers. */
export function sizeOf(counts: Counts): number {
  return total(counts, [...begun, 'waiting', 'cancelled']);
}

export function hasBegun({ state, counts }: CampaignSummary): boolean {
  return ['running', 'paused'].includes(state) || total(counts, begun) > 0;
}

interface Progress {
  text: string;
  /** From 0 to 1. None before the rollout, when there is nothing to measure. */
  shares: { tone: StatusWord['tone']; share: number }[];
}

export function progressOf(campaign: CampaignSummary): Progress {
  const { state, counts } = campaign;
  if (state === 'planning') {
    const all = sum(Object.values(counts));
    const planned = all - (counts.unplanned ?? 0);
    return {
      text: `${planned.toLocaleString('en')} of ${countOf(all, 'cluster')} planned`,
      shares: [{ tone: 'busy', share: planned / all }],
    };
  }
  const size = sizeOf(counts);
  if (!hasBegun(campaign)) {
    return { text: countOf(size, 'cluster'), shares: [] };
  }
  const { succeeded = 0, failed, skipped } = counts;
  const parts = [
    `${succeeded.toLocaleString('en')} of ${countOf(size, 'cluster')} done`,
    failed && `${failed.toLocaleString('en')} failed`,
    skipped && `${skipped.toLocaleString('en')} skipped`,
  ];
  return {
    text: parts.filter(Boolean).join(', '),
    shares: begun.map(memberState => ({
      tone: memberWords[memberState].tone,
      share: (counts[memberState] ?? 0) / size,
    })),
  };
}
