import type { ClusterRequest, Review } from '@slipway/plugin-cluster-common';
import difference from 'lodash/difference';
import intersection from 'lodash/intersection';
import isEqual from 'lodash/isEqual';

export interface Progress {
  review: Review;
  met: boolean;
  /** Absent where the page cannot tell which votes count for this review. */
  given?: number;
  /** Who has yet to vote. Absent if the groups are too large to list. */
  candidates?: string[];
}

export interface Ballot extends Pick<ClusterRequest, 'votes' | 'unmetReviews'> {
  reviews: Review[];
}

/** Whether a review is met is the backend's word. The count never contradicts it. */
export function progressOf({
  reviews,
  votes,
  unmetReviews,
}: Ballot): Progress[] {
  const voters = votes.map(vote => vote.voter);
  const approvers = votes
    .filter(vote => vote.decision === 'approve')
    .map(vote => vote.voter);
  return reviews.map(review => {
    const { people } = review;
    if (!unmetReviews.some(unmet => isEqual(unmet, review))) {
      return { review, met: true, given: review.votes };
    }
    const counted =
      reviews.length === 1 || approvers.length === 0
        ? approvers
        : people && intersection(approvers, people);
    return {
      review,
      met: false,
      given: counted && Math.min(counted.length, review.votes - 1),
      candidates: people && difference(people, voters),
    };
  });
}
