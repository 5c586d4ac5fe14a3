import { ConflictError, NotAllowedError } from '@backstage/errors';
import type { Caller, Review } from '@slipway/plugin-cluster-common';
import { intersection } from 'lodash';
import { groupsOf, unmetReviews } from './reviews';
import type { StoredVote } from './voteStore';

// The rules of a vote, which are the same for a request and for a campaign.

export interface Voting {
  caller: Caller;
  delegated: boolean;
  ballot: {
    /** What is voted on, in a word. */
    on: string;
    requester: string;
    reviews: Review[];
    votes: StoredVote[];
  };
}

type Objection = (voting: Voting) => Error | undefined;

function unlessMemberOf(groups: string[], caller: Caller): Error | undefined {
  return intersection(caller.groups, groups).length > 0
    ? undefined
    : new NotAllowedError(
        `This needs the vote of a member of ${groups.join(' or ')}.`,
      );
}

// Else any template that an approver runs could vote in their name.
export const unlessInPerson: Objection = ({ delegated }) =>
  delegated
    ? new NotAllowedError('A service cannot do this on your behalf.')
    : undefined;

export const unlessSomeoneElse: Objection = ({ caller, ballot }) =>
  caller.user === ballot.requester
    ? new NotAllowedError(`You cannot vote on your own ${ballot.on}.`)
    : undefined;

export const unlessReviewer: Objection = ({ caller, ballot }) => {
  if (ballot.reviews.length > 0) {
    return unlessMemberOf(groupsOf(ballot.reviews), caller);
  }
  return caller.approver
    ? undefined
    : new NotAllowedError(`This ${ballot.on} takes no votes.`);
};

export const unlessAwaited: Objection = ({ caller, ballot }) =>
  ballot.votes.some(vote => vote.voter === caller.user)
    ? new ConflictError('You have already voted.')
    : unlessMemberOf(
        groupsOf(unmetReviews(ballot.reviews, ballot.votes)),
        caller,
      );
