import {
  RiAlertLine,
  RiErrorWarningLine,
  RiFlashlightLine,
  RiForbidLine,
  RiGroupLine,
} from '@remixicon/react';
import type {
  MatchedRule,
  PolicyDecision,
  Review,
} from '@slipway/plugin-cluster-common';
import { listOf, shortName } from '../ui/format';
import type { StatusWord } from '../ui/StatusLabel';

const effectWords: Record<MatchedRule['effect'], StatusWord> = {
  deny: { label: 'Denies', tone: 'bad', icon: RiForbidLine },
  warn: { label: 'Warns', tone: 'warning', icon: RiAlertLine },
  approve: { label: 'Approves', tone: 'good', icon: RiFlashlightLine },
  review: { label: 'Asks for votes', tone: 'neutral', icon: RiGroupLine },
  failed: { label: 'Failed', tone: 'warning', icon: RiErrorWarningLine },
};

export function ruleWord(
  { effect }: MatchedRule,
  { outcome }: Pick<PolicyDecision, 'outcome'>,
): StatusWord {
  return effect === 'approve' && outcome !== 'automatic'
    ? { ...effectWords.approve, label: 'Overruled', tone: 'neutral' }
    : effectWords[effect];
}

/** "rule small-dev", or "rules a and b". */
export function nameRules(
  { rules }: PolicyDecision,
  effect: MatchedRule['effect'],
): string {
  const names = rules
    .filter(rule => rule.effect === effect)
    .map(rule => rule.name);
  return `${names.length === 1 ? 'rule' : 'rules'} ${listOf(names, 'and')}`;
}

export function describeReview({ votes, groups }: Review): string {
  return `${votes} ${votes === 1 ? 'approval' : 'approvals'} from ${listOf(groups.map(shortName), 'or')}`;
}

/** Who is left to give the votes that a review lacks. */
export function describeCandidates(people: string[], lacking: number): string {
  if (people.length === 0) {
    return 'Nobody is left who can approve.';
  }
  const names = people.map(shortName);
  if (people.length < lacking) {
    return `Only ${listOf(names, 'and')} can approve, which is too few.`;
  }
  return `${listOf(names, lacking === 1 ? 'or' : 'and')} can approve.`;
}
