import { ConflictError, NotAllowedError } from '@backstage/errors';
import {
  type Caller,
  openStates,
  type RequestState,
} from '@slipway/plugin-cluster-common';
import { intersection } from 'lodash';
import type { StoredRequest } from './requestStore';
import { groupsOf, unmetReviews } from './reviews';
import type { StoredVote } from './voteStore';

export interface Situation {
  caller: Caller;
  request: StoredRequest;
  votes: StoredVote[];
  /** Whether no later request was filed for the cluster. */
  newest: boolean;
  /** The cluster's owner now, or the request's if the cluster is not managed. */
  owner: string;
}

type Objection = (situation: Situation) => Error | undefined;

const unlessSomeoneElse: Objection = ({ caller, request }) =>
  caller.user === request.requester
    ? new NotAllowedError('You cannot vote on your own request.')
    : undefined;

function unlessMemberOf(groups: string[], caller: Caller): Error | undefined {
  return intersection(caller.groups, groups).length === 0
    ? new NotAllowedError(
        `This needs the vote of a member of ${groups.join(' or ')}.`,
      )
    : undefined;
}

const unlessReviewer: Objection = ({ caller, request }) =>
  unlessMemberOf(groupsOf(request.plan.reviews), caller);

const unlessAwaited: Objection = ({ caller, request, votes }) =>
  votes.some(vote => vote.voter === caller.user)
    ? new ConflictError('You have already voted.')
    : unlessMemberOf(
        groupsOf(unmetReviews(request.plan.reviews, votes)),
        caller,
      );

const unlessOwner: Objection = ({ caller, owner }) =>
  caller.approver || caller.groups.includes(owner)
    ? undefined
    : new NotAllowedError(
        `Only members of ${owner} and approvers can do this.`,
      );

const unlessRequesterOrOwner: Objection = situation =>
  situation.caller.user === situation.request.requester
    ? undefined
    : unlessOwner(situation);

function unlessIn(states: readonly RequestState[], rule: string): Objection {
  return ({ request }) =>
    states.includes(request.state)
      ? undefined
      : new ConflictError(`${rule} This one is ${request.state}.`);
}

const unlessPending = unlessIn(
  ['pending'],
  'Only a pending request takes votes.',
);

const unlessNewest: Objection = ({ newest }) =>
  newest
    ? undefined
    : new ConflictError('A newer request has been filed for this cluster.');

const objections = {
  approve: [unlessSomeoneElse, unlessReviewer, unlessPending, unlessAwaited],
  reject: [unlessSomeoneElse, unlessReviewer, unlessPending],
  cancel: [
    unlessRequesterOrOwner,
    unlessIn(openStates, 'Only an open request can be cancelled.'),
  ],
  retry: [
    unlessOwner,
    unlessIn(['failed'], 'Only a failed request can be retried.'),
    unlessNewest,
  ],
} satisfies Record<string, Objection[]>;

export type Decision = keyof typeof objections;

/** Why the caller may not, if so. Both the routes and the page's buttons ask this. */
export function objectionTo(
  decision: Decision,
  situation: Situation,
): Error | undefined {
  return objections[decision]
    .map(objection => objection(situation))
    .find(Boolean);
}
