import type {
  Cluster,
  ClusterExport,
  ClusterStatus,
  Outlook,
  Page,
  Profile,
  Target,
} from '@slipway/plugin-cluster-common';

export const yes = { allowed: true };
export const no = (reason: string) => ({ allowed: false, reason });

export const hoursAgo = (hours: number) =>
  new Date(Date.now() - hours * 3_600_000 - 60_000).toISOString();

export const inDays = (days: number) => hoursAgo(-24 * days);

export function pageOf<Item>(
  items: Item[],
  more: Partial<Page<Item>> = {},
): Page<Item> {
  return { items, totalItems: items.length, pageInfo: {}, ...more };
}

export const profile: Profile = {
  user: 'user:default/developer',
  groups: [],
  approver: false,
  can: { request: yes, audit: yes, exportAudit: yes },
};

const real: Target = {
  name: 'north',
  title: 'North',
  provider: 'gardener',
  sandbox: false,
  readOnly: false,
  observed: true,
};

export const targets = {
  real,
  sandbox: { ...real, name: 'play', sandbox: true },
  unobserved: {
    ...real,
    observed: false,
    lastSeenAt: hoursAgo(3),
    error: 'The token has expired.',
  },
} satisfies Record<string, Target>;

function cluster(
  name: string,
  status: Partial<ClusterStatus>,
  rest: Partial<Cluster> = {},
): Cluster {
  return {
    target: 'north',
    name,
    provider: 'gardener',
    owner: 'group:default/team-a',
    environment: 'development',
    managed: true,
    spec: { spec: { region: 'no' } },
    drifted: false,
    drift: [],
    can: { change: yes, adopt: no('It is managed already.'), access: yes },
    ...rest,
    status: {
      phase: 'ready',
      health: 'healthy',
      message: 'All checks pass.',
      version: '1.31.2',
      size: { nodes: { min: 2, max: 4 } },
      facts: [{ label: 'Region', value: 'north-1' }],
      pools: [
        {
          name: 'general',
          machineType: 'medium-4',
          zones: ['a', 'b'],
          min: 2,
          max: 4,
        },
      ],
      conditions: [{ title: 'API server', state: 'ok' }],
      problems: [],
      ...status,
    },
  };
}

export const drift = [
  {
    address: ['spec', 'workers', { name: 'general' }, 'maximum'],
    path: 'spec.workers[0].maximum',
    before: 4,
    after: 9,
  },
];

export const clusters = {
  healthy: cluster('shop', {}),
  discovered: cluster(
    'legacy',
    {},
    {
      managed: false,
      target: 'play',
      can: { change: no('Adopt it first.'), adopt: yes, access: yes },
    },
  ),
  creating: cluster('shop', {
    phase: 'creating',
    health: 'unknown',
    progress: 40,
  }),
  hibernated: cluster('shop', { phase: 'hibernated', health: 'unknown' }),
  failed: cluster('shop', {
    phase: 'failed',
    health: 'unhealthy',
    message: 'It gave up. Make the pool smaller.',
    problems: [
      {
        code: 'quota',
        cause: 'cores: 40 of 40 used',
        advice: 'Make the pool smaller.',
        whoseMove: 'owner',
        retried: false,
      },
    ],
  }),
  foreign: cluster(
    'shop',
    {},
    {
      drifted: true,
      drift,
      expiresAt: inDays(2),
      can: {
        change: no('Only members of group:default/team-a can ask.'),
        adopt: no('It is managed already.'),
        access: no('Only members of group:default/team-a can download.'),
      },
    },
  ),
  drifted: cluster('shop', {}, { drifted: true, drift }),
  endingSoon: cluster('shop', {}, { expiresAt: inDays(2) }),
  endingLater: cluster('shop', {}, { expiresAt: inDays(20) }),
  overdue: cluster('shop', {}, { expiresAt: inDays(-1), deletesAt: inDays(3) }),
  missing: cluster('shop', { phase: 'missing', health: 'unknown', pools: [] }),
  unobserved: cluster('shop', {
    phase: 'unknown',
    health: 'unknown',
    progress: 40,
    lastSeen: { at: hoursAgo(3), phase: 'ready', health: 'healthy' },
  }),
};

export const outlook: Outlook = {
  support: { classification: 'deprecated', endsAt: inDays(20) },
  upcoming: [{ label: 'Next maintenance', at: hoursAgo(-5) }],
  consoleUrl: 'https://console.example/shop',
  actions: [],
};

export const exported: ClusterExport = {
  formats: [
    {
      id: 'yaml',
      title: 'YAML',
      files: [{ path: 'shop.yaml', content: 'kind: Shoot\n' }],
    },
    {
      id: 'terraform',
      title: 'Terraform',
      files: [{ path: 'main.tf', content: 'import {}\n' }],
    },
  ],
};
