import { Text } from '@backstage/ui';
import type { Campaign } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { RuleList } from '../../plan/RuleList';
import { BallotView } from '../../requests/BallotView';
import styles from '../../requests/Review.module.css';
import { Code } from '../../ui/Code';
import { Hint, Part, Section } from '../../ui/layout';
import { Appointment } from '../../ui/Time';
import { sizeOf } from '../progress';
import { type ActionProps, CampaignButtons } from './CampaignButtons';

function whyNoVotes({ state, counts }: Campaign): string {
  if (sizeOf(counts) === 0) return 'There is nothing to approve.';
  return state === 'draft'
    ? 'The policy approves every plan by itself, so it begins once it is submitted.'
    : 'It needs no votes: the policy approves every plan by itself.';
}

export function CampaignDecision({
  digest,
  ...props
}: ActionProps & { digest: string }): JSX.Element {
  const { campaign } = props;
  const { state, reviews, rules, answerBy, can } = campaign;
  const isDraft = state === 'draft';
  const outcome = reviews.length > 0 ? 'review' : 'automatic';
  const canDecide = can.submit.allowed || can.approve.allowed;
  return (
    <Section title={isDraft ? 'Who must approve' : 'Decision'}>
      {outcome === 'review' ? (
        <BallotView
          ballot={campaign}
          pending={isDraft || state === 'pending'}
        />
      ) : (
        <Text as="p">{whyNoVotes(campaign)}</Text>
      )}
      {answerBy && (
        <Hint>
          {isDraft ? 'Unless it is submitted' : 'Without its votes'}, it expires
          on <Appointment at={answerBy} />.
        </Hint>
      )}
      <div className={canDecide ? styles.atHand : styles.inPlace}>
        <CampaignButtons {...props} actions={['submit', 'approve', 'reject']} />
      </div>
      <Part title="Rules that any cluster meets">
        <RuleList policy={{ outcome, rules, neverAutomatic: [] }} />
      </Part>
      <div>
        <Hint>Plan digest</Hint>
        <Code>{digest}</Code>
      </div>
    </Section>
  );
}
