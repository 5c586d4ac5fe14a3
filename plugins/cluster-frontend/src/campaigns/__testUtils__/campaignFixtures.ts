import type {
  Campaign,
  CampaignMember,
  CampaignState,
  PlanGroup,
} from '@slipway/plugin-cluster-common';
import { hoursAgo, no, yes } from '../../__testUtils__/clusterFixtures';
import { cost, plan } from '../../__testUtils__/requestFixtures';

export const digest = 'sha256:c0ffee';

export function campaignIn(
  state: CampaignState,
  {
    may = [],
    ...rest
  }: Partial<Campaign> & { may?: (keyof Campaign['can'])[] } = {},
): Campaign {
  const verdict = (action: keyof Campaign['can']) =>
    may.includes(action) ? yes : no('Only members of platform can.');
  return {
    id: 'c1',
    title: 'Spring <b>upgrade</b>',
    description: 'Upgrade to 1.32',
    state,
    requester: 'user:default/developer',
    counts: { waiting: 1200 },
    createdAt: hoursAgo(2),
    updatedAt: hoursAgo(1),
    filter: { target: 'north', managed: true },
    change: { kind: 'upgrade', version: '1.32' },
    rollout: { canarySize: 2, waveSize: 400, failureLimit: 3, soakSeconds: 90 },
    digest,
    disruption: 'none',
    environment: 'development',
    cost,
    rules: [],
    reviews: plan.reviews,
    unmetReviews: ['draft', 'pending'].includes(state) ? plan.reviews : [],
    votes: [],
    groupCount: 1,
    waveCount: 4,
    timeline: [],
    can: {
      submit: verdict('submit'),
      approve: verdict('approve'),
      reject: verdict('reject'),
      pause: verdict('pause'),
      resume: verdict('resume'),
      cancel: verdict('cancel'),
      repeat: verdict('repeat'),
    },
    ...rest,
  };
}

export function groupOf(
  id: string,
  size: number,
  description: string,
  disruption: PlanGroup['disruption'] = 'none',
): PlanGroup {
  return {
    id,
    size,
    provider: 'gardener',
    disruption,
    changes: [{ path: '', description, disruption }],
    findings: [],
  };
}

export function membersOf(
  ...members: (Partial<CampaignMember> & { name: string })[]
): CampaignMember[] {
  return members.map((member, position) => ({
    position,
    target: 'north',
    state: 'waiting',
    ...member,
  }));
}
