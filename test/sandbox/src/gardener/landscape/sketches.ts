import type { Condition, Generation, ShootSpec } from '../types';

export interface Sketch {
  name: string;
  version: string;
  purpose: string;
  /** The label that a bulk adoption can take its owner from. */
  team?: string;
  nodes: [minimum: number, maximum: number];
  spec?: Partial<ShootSpec>;
  failure?: { during: 'Create' | 'Reconcile'; code: string };
  ailment?: Pick<Condition, 'type' | 'status' | 'reason' | 'message'>;
  unschedulable?: boolean;
  fromTerraform?: boolean;
}

const asleep = {
  hibernation: {
    enabled: true,
    schedules: [
      {
        start: '00 19 * * 1-5',
        end: '00 07 * * 1-5',
        location: 'Europe/Berlin',
      },
    ],
  },
};
const tolerating = (type: string): Partial<ShootSpec> => ({
  controlPlane: { highAvailability: { failureTolerance: { type } } },
});
const withRetiringFields: Partial<ShootSpec> = {
  cloudProfileName: 'openstack',
  secretBindingName: 'my-openstack-secret',
  addons: { nginxIngress: { enabled: true } },
};
const nodeNotReady: Sketch['ailment'] = {
  type: 'EveryNodeReady',
  status: 'False',
  reason: 'NodeUnhealthy',
  message:
    'One node of pool "main" has stopped reporting (simulated by the stand-in).',
};

export const sketches: Record<Generation, Sketch[]> = {
  'v1.107': [
    {
      name: 'shop-prod',
      team: 'team-a',
      version: '1.31.4',
      purpose: 'production',
      nodes: [3, 9],
      spec: tolerating('node'),
    },
    {
      name: 'shop-staging',
      version: '1.31.4',
      purpose: 'testing',
      nodes: [2, 4],
      fromTerraform: true,
    },
    {
      name: 'payments-prod',
      team: 'team-b',
      version: '1.30.8',
      purpose: 'production',
      nodes: [3, 6],
      spec: tolerating('node'),
    },
    {
      name: 'ci-runners',
      team: 'team-a',
      version: '1.30.5',
      purpose: 'development',
      nodes: [1, 12],
    },
    {
      name: 'legacy-crm',
      team: 'team-c',
      version: '1.27.5',
      purpose: 'production',
      nodes: [2, 2],
    },
    {
      name: 'training',
      version: '1.29.12',
      purpose: 'evaluation',
      nodes: [1, 2],
      spec: asleep,
    },
    {
      name: 'docs-preview',
      team: 'team-a',
      version: '1.30.8',
      purpose: 'development',
      nodes: [1, 2],
      spec: asleep,
    },
    {
      name: 'ml-batch',
      version: '1.31.4',
      purpose: 'development',
      nodes: [4, 8],
      failure: { during: 'Create', code: 'ERR_INFRA_QUOTA_EXCEEDED' },
    },
    {
      name: 'partner-api',
      version: '1.28.15',
      purpose: 'production',
      nodes: [2, 4],
      failure: { during: 'Reconcile', code: 'ERR_INFRA_UNAUTHENTICATED' },
    },
    {
      name: 'analytics',
      version: '1.30.8',
      purpose: 'development',
      nodes: [2, 6],
      failure: { during: 'Reconcile', code: 'ERR_INFRA_RATE_LIMITS_EXCEEDED' },
    },
    {
      name: 'search-prod',
      version: '1.29.12',
      purpose: 'production',
      nodes: [3, 5],
      ailment: nodeNotReady,
    },
    {
      name: 'ledger',
      version: '1.31.4',
      purpose: 'production',
      nodes: [3, 3],
      spec: tolerating('zone'),
      unschedulable: true,
    },
  ],
  'v1.149': [
    {
      name: 'edge-prod',
      version: '1.35.4',
      purpose: 'production',
      nodes: [3, 9],
      spec: tolerating('zone'),
    },
    {
      name: 'edge-canary',
      version: '1.36.1',
      purpose: 'testing',
      nodes: [3, 3],
    },
    {
      name: 'reporting',
      version: '1.33.11',
      purpose: 'production',
      nodes: [3, 6],
      ailment: nodeNotReady,
    },
    {
      name: 'workshop',
      version: '1.34.7',
      purpose: 'evaluation',
      nodes: [1, 3],
      spec: asleep,
    },
    {
      name: 'intranet',
      version: '1.33.11',
      purpose: 'evaluation',
      nodes: [3, 4],
      spec: withRetiringFields,
    },
  ],
};
