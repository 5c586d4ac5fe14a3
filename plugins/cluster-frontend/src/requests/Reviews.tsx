import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text } from '@backstage/ui';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import isEqual from 'lodash/isEqual';
import type { JSX } from 'react';
import { describeReview } from '../plan/policyWords';
import { requestRouteRef } from '../routes';
import { shortName } from '../ui/format';
import { Part } from '../ui/layout';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { reviewWords, voteWords } from './requestWords';

/** Whose approval a request has and lacks, then the votes. */
export function Reviews({ request }: { request: ClusterRequest }): JSX.Element {
  const { plan, unmetReviews, votes, approvedIn, state } = request;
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
  const lacking = state === 'pending' ? reviewWords.waiting : reviewWords.unmet;
  return (
    <>
      <Rows label="Reviews">
        {plan.reviews.map((review, index) => {
          const met = !unmetReviews.some(unmet => isEqual(unmet, review));
          return (
            <RowItem
              key={index}
              lead={<StatusLabel word={met ? reviewWords.met : lacking} />}
            >
              {describeReview(review)}
            </RowItem>
          );
        })}
      </Rows>
      {votes.length > 0 && (
        <Part title="Votes">
          <Rows label="Votes">
            {votes.map(({ voter, decision, comment, at }) => (
              <RowItem
                key={voter}
                lead={<StatusLabel word={voteWords[decision]} />}
              >
                <span>
                  {shortName(voter)}, <Time at={at} />
                </span>
                {comment && <q>{comment}</q>}
              </RowItem>
            ))}
          </Rows>
        </Part>
      )}
    </>
  );
}
