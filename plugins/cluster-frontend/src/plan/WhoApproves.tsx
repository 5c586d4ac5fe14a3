import { Text } from '@backstage/ui';
import { type Plan, hasErrors } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Hint } from '../ui/layout';
import { describeCandidates, describeReview, nameRules } from './policyWords';

/** What awaits a plan once it is submitted. */
export function WhoApproves({ plan }: { plan: Plan }): JSX.Element {
  const { policy, reviews, findings } = plan;
  if (policy.outcome === 'denied') {
    return (
      <Text as="p">
        Nobody can: it is denied by {nameRules(policy, 'deny')}.
      </Text>
    );
  }
  if (policy.outcome === 'automatic') {
    return (
      <Text as="p">
        Nobody.{' '}
        {hasErrors(findings)
          ? 'Without its errors, it would go'
          : 'When you submit it, it goes'}{' '}
        through at once, by {nameRules(policy, 'approve')}.
      </Text>
    );
  }
  return (
    <>
      {reviews.map((review, index) => (
        <div key={index}>
          <Text as="p">
            {index === 0 ? 'Needs' : 'And'} {describeReview(review)}.
          </Text>
          {review.people && (
            <Hint>{describeCandidates(review.people, review.votes)}</Hint>
          )}
        </div>
      ))}
    </>
  );
}
