import type { Vote } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { describeCandidates, describeReview } from '../plan/policyWords';
import { Hint } from '../ui/layout';
import { Remark } from '../ui/Remark';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { type Ballot, type Progress, progressOf } from './quorum';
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

/** Whose approval is given and lacking, then the votes. */
export function BallotView(props: {
  ballot: Ballot;
  pending: boolean;
}): JSX.Element {
  const { ballot, pending } = props;
  return (
    <>
      <Rows label="Reviews">
        {progressOf(ballot).map((progress, index) => (
          <ReviewRow key={index} {...progress} pending={pending} />
        ))}
      </Rows>
      {ballot.votes.length > 0 && <Votes votes={ballot.votes} />}
    </>
  );
}
