import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text } from '@backstage/ui';
import type { ClusterRequest, Vote } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import {
  describeCandidates,
  describeReview,
  nameRules,
} from '../plan/policyWords';
import { requestRouteRef } from '../routes';
import { Hint } from '../ui/layout';
import { Remark } from '../ui/Remark';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { type Progress, progressOf } from './quorum';
import { reviewWords, voteWords } from './requestWords';

function ReviewRow(props: Progress & { pending: boolean }): JSX.Element {
  const { review, met, given, candidates, pending } = props;
  const lacking = pending ? reviewWords.waiting : reviewWords.unmet;
  return (
    <RowItem lead={<StatusLabel word={met ? reviewWords.met : lacking} />}>
      {given !== undefined && `${given} of `}
      {describeReview(review)}
      {pending && candidates && (
        <Hint>
          {describeCandidates(candidates, review.votes - (given ?? 0))}
        </Hint>
      )}
    </RowItem>
  );
}

function Votes({ votes }: { votes: Vote[] }): JSX.Element {
  return (
    <Rows label="Votes">
      {votes.map(({ voter, decision, comment, at }) => (
        <RowItem key={voter} lead={<StatusLabel word={voteWords[decision]} />}>
          <Remark by={voter} at={at} text={comment} />
        </RowItem>
      ))}
    </Rows>
  );
}

/** Whose approval a request has and lacks, then the votes. */
export function Reviews({ request }: { request: ClusterRequest }): JSX.Element {
  const { plan, votes, approvedIn, approvedBy, state } = request;
  const requestRoute = useRouteRef(requestRouteRef);
  if (approvedIn) {
    return (
      <Text as="p">
        This needs no votes. It was approved with{' '}
        <Link href={requestRoute({ id: approvedIn })}>
          the request that set the end date
        </Link>
        .
      </Text>
    );
  }
  if (approvedBy === 'automatic') {
    return (
      <Text as="p">
        Approved automatically by {nameRules(plan.policy, 'approve')}.
      </Text>
    );
  }
  return (
    <>
      <Rows label="Reviews">
        {progressOf(request).map((progress, index) => (
          <ReviewRow key={index} {...progress} pending={state === 'pending'} />
        ))}
      </Rows>
      {votes.length > 0 && <Votes votes={votes} />}
    </>
  );
}
