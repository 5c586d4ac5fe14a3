import type { Emergency, Review } from '@slipway/plugin-cluster-common';
import { intersection, uniq } from 'lodash';
import type { StoredVote } from './voteStore';

export function unmetReviews(reviews: Review[], votes: StoredVote[]): Review[] {
  const approvals = votes.filter(vote => vote.decision === 'approve');
  return reviews.filter(
    review =>
      approvals.filter(
        vote => intersection(vote.groups, review.groups).length > 0,
      ).length < review.votes,
  );
}

export function groupsOf(reviews: Review[]): string[] {
  return uniq(reviews.flatMap(review => review.groups));
}

/** For the audit entry of an approval. */
export function approversOf(
  votes: StoredVote[],
): { user: string; groups: string[] }[] {
  return votes.map(({ voter, groups }) => ({ user: voter, groups }));
}

/** Whether an approved request falls short of what the policy asks by now. */
export function lacksVotes(
  { emergency }: { emergency?: Emergency },
  reviews: Review[],
  votes: StoredVote[],
): boolean {
  return !emergency && unmetReviews(reviews, votes).length > 0;
}
