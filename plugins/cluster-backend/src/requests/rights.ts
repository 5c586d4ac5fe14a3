import { ConflictError, NotAllowedError } from '@backstage/errors';
import { openStates, type RequestState } from '@slipway/plugin-cluster-common';
import { notAPerson } from '../permissions/verdictOf';
import type { StepWait } from '../runs/waitStore';
import type { Participant } from './Participant';
import { type StoredRequest, subjectOfRequest } from './requestStore';
import type { StoredVote } from './voteStore';
import {
  unlessAwaited,
  unlessInPerson,
  unlessReviewer,
  unlessSomeoneElse,
  type Voting,
} from './voting';

export interface Situation {
  request: StoredRequest;
  votes: StoredVote[];
  /** Whether no later request was filed for the cluster. */
  newest: boolean;
  /** The cluster's owner now, if Slipway manages it. */
  holder?: string;
  /** Of the step that the run waits at. */
  wait?: StepWait;
}

type Objection = (
  situation: Situation & Participant & Voting,
) => Error | undefined;

const unlessMayRead: Objection = ({ grants, request }) =>
  grants.objection('read', subjectOfRequest(request));

const unlessMayApprove: Objection = ({ grants, request }) =>
  grants.objection('approve', subjectOfRequest(request));

const unlessMayRequest: Objection = ({ grants, request, holder }) =>
  grants.objection('request', {
    ...subjectOfRequest(request),
    owners: [holder ?? request.owner],
  });

const unlessOwner: Objection = ({ caller, request, holder = request.owner }) =>
  caller.approver || caller.groups.includes(holder)
    ? undefined
    : new NotAllowedError(
        `Only members of ${holder} and approvers can do this.`,
      );

const unlessRequesterOrOwner: Objection = situation =>
  situation.caller.user === situation.request.requester
    ? undefined
    : unlessOwner(situation);

const unlessInvolved: Objection = situation =>
  situation.responder ||
  !unlessRequesterOrOwner(situation) ||
  !unlessReviewer(situation)
    ? undefined
    : new NotAllowedError(
        "Only the requester, the cluster's owners and those who can approve may comment.",
      );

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

const unlessSomethingIsLeft: Objection = ({ holder }) =>
  holder
    ? undefined
    : new ConflictError('Slipway manages nothing here that it could delete.');

const unlessResponder: Objection = ({ responder }) =>
  responder
    ? undefined
    : new NotAllowedError(
        'Only a member of the emergency group can run a request without its votes.',
      );

const unlessSecondPerson: Objection = situation => {
  const { caller, request } = situation;
  if ([request.requester, request.emergency?.by].includes(caller.user)) {
    return new NotAllowedError(
      'Somebody who neither asked for this nor ran it has to review it.',
    );
  }
  return caller.approver || !unlessReviewer(situation)
    ? undefined
    : new NotAllowedError(
        'Only those who could have approved it can review it.',
      );
};

const unlessFlagged: Objection = ({ request: { emergency } }) =>
  emergency && !emergency.review
    ? undefined
    : new ConflictError('This is no emergency that waits for a review.');

const unlessConfirmable: Objection = ({ wait }) =>
  wait?.confirmation === undefined
    ? new ConflictError('This request waits for no confirmation.')
    : undefined;

const toVote = [
  unlessInPerson,
  unlessSomeoneElse,
  unlessReviewer,
  unlessMayApprove,
  unlessPending,
];

const toFollowUp = [
  unlessOwner,
  unlessMayRequest,
  unlessIn(['failed'], 'This is only for a failed request.'),
  unlessNewest,
];

const objections = {
  approve: [...toVote, unlessAwaited],
  reject: toVote,
  cancel: [
    unlessRequesterOrOwner,
    unlessMayRequest,
    unlessIn(openStates, 'Only an open request can be cancelled.'),
  ],
  confirm: [unlessInPerson, unlessOwner, unlessMayRequest, unlessConfirmable],
  retry: toFollowUp,
  cleanUp: [...toFollowUp, unlessSomethingIsLeft],
  comment: [unlessInvolved],
  emergency: [
    unlessInPerson,
    unlessResponder,
    unlessMayApprove,
    unlessIn(['pending'], 'Only a pending request can be run as an emergency.'),
  ],
  reviewEmergency: [
    unlessInPerson,
    unlessSecondPerson,
    unlessMayApprove,
    unlessFlagged,
  ],
} satisfies Record<string, Objection[]>;

export type Decision = keyof typeof objections;

/** Why the caller may not, if so. Both the routes and the page's buttons ask this. */
export function objectionTo(
  decision: Decision,
  situation: Situation,
  participant: Participant,
): Error | undefined {
  const { caller } = participant;
  if (!caller) {
    return new NotAllowedError(notAPerson.message);
  }
  const { request, votes } = situation;
  const { requester, plan } = request;
  const ballot = { on: 'request', requester, reviews: plan.reviews, votes };
  return [unlessMayRead, ...objections[decision]]
    .map(objection =>
      objection({ ...situation, ...participant, caller, ballot }),
    )
    .find(Boolean);
}
