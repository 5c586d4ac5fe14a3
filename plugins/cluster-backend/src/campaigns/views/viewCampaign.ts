import type { Campaign, Cost, Verdict } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { omit, pick } from 'lodash';
import { verdictOf } from '../../permissions/verdictOf';
import type { Participant } from '../../requests/Participant';
import { unmetReviews } from '../../requests/reviews';
import { getCampaign } from '../campaignStore';
import {
  type Decision,
  objectionTo,
  readSituation,
  type Situation,
} from '../rights';
import { summarise } from './listCampaigns';
import { countGroups } from './listGroups';
import { readTimeline } from './readTimeline';

function costFor(
  { campaign, subjects }: Situation,
  { grants }: Participant,
): Cost {
  if (subjects.some(subject => grants.objection('read', subject))) {
    return { known: false, reason: 'You may read only some of its clusters.' };
  }
  const reason = 'There is no plan to price.';
  return campaign.appraisal.cost ?? { known: false, reason };
}

export async function viewCampaign(
  db: Knex,
  id: string,
  participant: Participant,
): Promise<Campaign> {
  const campaign = await getCampaign(db, id);
  const situation = await readSituation(db, campaign, participant);
  const [[summary], groupCount, timeline] = await Promise.all([
    summarise(db, [campaign], participant),
    countGroups(db, id, participant),
    readTimeline(db, campaign),
  ]);
  const { state, appraisal, votes, answerBy } = campaign;
  const verdict = (decision: Decision): Verdict =>
    verdictOf(objectionTo(decision, situation, participant));
  return {
    ...summary,
    ...pick(campaign, 'reason', 'filter', 'change', 'rollout', 'digest'),
    ...pick(campaign, 'waveCount', 'wave'),
    ...appraisal,
    cost: costFor(situation, participant),
    unmetReviews: unmetReviews(appraisal.reviews, votes),
    votes: votes.map(vote => omit(vote, 'groups')),
    answerBy: state === 'draft' || state === 'pending' ? answerBy : undefined,
    groupCount,
    timeline,
    can: {
      submit: verdict('submit'),
      approve: verdict('approve'),
      reject: verdict('reject'),
      pause: verdict('pause'),
      resume: verdict('resume'),
      cancel: verdict('cancel'),
      repeat: verdict('repeat'),
    },
  };
}
