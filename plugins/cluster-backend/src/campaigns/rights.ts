import { ConflictError, NotAllowedError } from '@backstage/errors';
import type { Campaign, CampaignState } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { ClusterSubject } from '../permissions/rules';
import { notAPerson } from '../permissions/verdictOf';
import type { Participant } from '../requests/Participant';
import {
  unlessAwaited,
  unlessInPerson,
  unlessReviewer,
  unlessSomeoneElse,
  type Voting,
} from '../requests/voting';
import { noSuchCampaign, type StoredCampaign } from './campaignStore';
import { readSubjects } from './memberStore';
import { hasEnded } from './stateMachine';

export interface Situation {
  campaign: StoredCampaign;
  /** Of the members that its digest covers. */
  subjects: ClusterSubject[];
}

export type Decision = keyof Campaign['can'];

type Objection = (
  situation: Situation & Participant & Voting,
) => Error | undefined;

/** Refuses whoever may read none of its members. */
export async function readSituation(
  db: Knex,
  campaign: StoredCampaign,
  { ref, grants }: Participant,
): Promise<Situation> {
  grants.assert('read');
  const isRequester = campaign.requester === ref;
  if (!isRequester && !campaign.submitted) {
    throw noSuchCampaign(campaign.id);
  }
  const subjects = await readSubjects(db, campaign.id);
  if (!isRequester && subjects.every(one => grants.objection('read', one))) {
    throw new NotAllowedError(
      "The portal's permission policy lets you read none of this campaign's clusters.",
    );
  }
  return { campaign, subjects };
}

/** A campaign takes each right that its requests would, for every one of them. */
function unlessMay(right: 'read' | 'request' | 'approve'): Objection {
  return ({ grants, subjects }) =>
    grants.objection(right) ??
    (subjects.some(subject => grants.objection(right, subject))
      ? new NotAllowedError(
          `The portal's permission policy does not give you cluster.${right} for every cluster of this campaign.`,
        )
      : undefined);
}

function unlessState(
  fits: (state: CampaignState) => boolean,
  rule: string,
): Objection {
  return ({ campaign: { state } }) =>
    fits(state)
      ? undefined
      : new ConflictError(`${rule} This one is ${state}.`);
}

const unlessRequester: Objection = ({ caller, campaign }) =>
  caller.user === campaign.requester
    ? undefined
    : new NotAllowedError('Only its requester can submit a campaign.');

const unlessRequesterOrApprover: Objection = ({ caller, campaign }) =>
  caller.approver || caller.user === campaign.requester
    ? undefined
    : new NotAllowedError('Only its requester and approvers can do this.');

const unlessAnyMember: Objection = ({ subjects }) =>
  subjects.length > 0
    ? undefined
    : new ConflictError('It would change no cluster.');

const toVote = [
  unlessInPerson,
  unlessSomeoneElse,
  unlessReviewer,
  unlessMay('approve'),
  unlessState(
    state => state === 'pending',
    'Only a pending campaign takes votes.',
  ),
];

const toSteer = [unlessRequesterOrApprover, unlessMay('request')];

const objections: Record<Decision, Objection[]> = {
  submit: [
    unlessRequester,
    unlessMay('request'),
    unlessState(state => state === 'draft', 'Only a draft can be submitted.'),
    unlessAnyMember,
  ],
  approve: [...toVote, unlessAwaited],
  reject: toVote,
  pause: [
    ...toSteer,
    unlessState(
      state => state === 'running',
      'Only a running campaign can be paused.',
    ),
  ],
  resume: [
    ...toSteer,
    unlessState(
      state => state === 'paused' || state === 'stopped',
      'Only a paused or stopped campaign can be resumed.',
    ),
  ],
  cancel: [
    ...toSteer,
    unlessState(
      state => !hasEnded(state),
      'Only a campaign that has not ended can be cancelled.',
    ),
  ],
  repeat: [
    ...toSteer,
    unlessState(hasEnded, 'Only a campaign that has ended can be run again.'),
  ],
};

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
  const { requester, appraisal, votes } = situation.campaign;
  const { reviews } = appraisal;
  const ballot = { on: 'campaign', requester, reviews, votes };
  return [unlessMay('read'), ...objections[decision]]
    .map(objection =>
      objection({ ...situation, ...participant, caller, ballot }),
    )
    .find(Boolean);
}

export async function assertAllowed(
  db: Knex,
  decision: Decision,
  campaign: StoredCampaign,
  participant: Participant,
): Promise<void> {
  const situation = await readSituation(db, campaign, participant);
  const objection = objectionTo(decision, situation, participant);
  if (objection) {
    throw objection;
  }
}
