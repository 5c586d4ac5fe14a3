import type {
  BudgetLine,
  ClusterRequest,
  Cost,
  Emergency,
  Plan,
  RequestState,
} from '@slipway/plugin-cluster-common';
import { drift, hoursAgo, no, yes } from './clusterFixtures';

export const cost = {
  known: true,
  currency: 'EUR',
  monthly: { min: 300, max: 1200 },
  change: { min: 0, max: 450 },
  awake: 1,
} satisfies Cost;

export const budget: BudgetLine = {
  owner: 'group:default/team-a',
  measure: 'cpus',
  limit: 100,
  used: 40,
  uncounted: 0,
  added: 16,
};

export const emergency: Emergency = {
  by: 'user:default/platform-1',
  reason: 'The shop is down.',
  at: hoursAgo(1),
};

export const plan: Plan = {
  digest: 'sha256:0123abcd',
  provider: 'gardener',
  place: 'garden-north',
  intent: {
    operation: 'create',
    target: 'north',
    name: 'shop',
    spec: { pinned: true },
  },
  environment: 'development',
  findings: [],
  facts: [{ label: 'Region', value: 'north-1' }],
  changes: [
    {
      path: '',
      after: {},
      description: 'Create the cluster shop.',
      disruption: 'none',
    },
  ],
  disruption: 'none',
  unmodelled: [],
  files: [{ path: 'shoot.yaml', content: 'kind: Shoot\n' }],
  steps: [{ id: 'apply', title: 'Apply the Shoot', needed: true }],
  cost: { known: false, reason: 'The target north has no price list.' },
  budgets: [],
  policy: {
    outcome: 'review',
    environment: 'development',
    rules: [],
    neverAutomatic: [],
    version: 'p1',
  },
  reviews: [{ groups: ['group:default/platform'], votes: 1 }],
};

export function requestIn(
  state: RequestState,
  {
    can,
    ...rest
  }: Partial<Omit<ClusterRequest, 'can'>> & {
    can?: Partial<ClusterRequest['can']>;
  } = {},
): ClusterRequest {
  const refused = no(`The request is ${state}.`);
  return {
    id: 'r1',
    state,
    operation: 'create',
    provider: 'gardener',
    target: 'north',
    name: 'shop',
    owner: 'group:default/team-a',
    environment: 'development',
    disruption: 'none',
    cost: (rest.plan ?? plan).cost,
    changes: (rest.plan ?? plan).changes,
    requester: 'user:default/developer',
    reason: 'Load tests & 100% more',
    createdAt: hoursAgo(2),
    updatedAt: hoursAgo(2),
    intent: { ...plan.intent, spec: { asked: 'a+b #1' } },
    plan,
    votes: [],
    unmetReviews: ['pending', 'rejected'].includes(state) ? plan.reviews : [],
    budgets: [],
    made: [],
    steps: [
      { id: 'apply', title: 'Apply the Shoot', state: 'waiting', log: [] },
    ],
    timeline: [
      {
        sequence: 1,
        at: hoursAgo(2),
        actor: 'user:default/developer',
        event: 'filed',
        message: 'Filed the request.',
      },
    ],
    can: {
      approve: refused,
      reject: refused,
      cancel: refused,
      confirm: refused,
      retry: refused,
      comment: yes,
      cleanUp: refused,
      reviewEmergency: no('This request is not flagged.'),
      ...can,
    },
    ...rest,
  };
}

/** Raises a pool's maximum from 4 to 9. */
export function scalingIn(
  state: RequestState,
  more: Parameters<typeof requestIn>[1] = {},
): ClusterRequest {
  const intent = {
    operation: 'update' as const,
    target: 'north',
    name: 'shop',
    patch: { spec: { workers: [{ name: 'general', maximum: 9 }] } },
  };
  const changes = [
    {
      ...drift[0],
      description: 'Lets pool general grow.',
      disruption: 'none' as const,
    },
  ];
  return requestIn(state, {
    operation: 'update',
    intent,
    plan: { ...plan, intent, changes },
    ...more,
  });
}
