import { randomUUID } from 'node:crypto';
import type { Strategy } from '../../kubernetes/objects';
import { healthLabel } from '../controller/conditions';
import { failAnnotation } from '../controller/failures';
import { failed, pending, started, succeeded } from '../controller/operations';
import { noSeedFits, scheduledSpec } from '../controller/scheduling';
import { accountOf } from '../roles';
import {
  coreApiVersion,
  finalizer,
  type Condition,
  type Generation,
  type Shoot,
  type ShootSpec,
} from '../types';
import { inDays } from './profileParts';
import { projects } from './projects';

interface Sketch {
  name: string;
  version: string;
  purpose: string;
  nodes: [minimum: number, maximum: number];
  spec?: Partial<ShootSpec>;
  failure?: { during: 'Create' | 'Reconcile'; code: string };
  ailment?: Pick<Condition, 'type' | 'status' | 'reason' | 'message'>;
  unschedulable?: boolean;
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
const nodeNotReady: Sketch['ailment'] = {
  type: 'EveryNodeReady',
  status: 'False',
  reason: 'NodeUnhealthy',
  message:
    'One node of pool "main" has stopped reporting (simulated by the stand-in).',
};

const sketches: Record<Generation, Sketch[]> = {
  'v1.107': [
    {
      name: 'shop-prod',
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
    },
    {
      name: 'payments-prod',
      version: '1.30.8',
      purpose: 'production',
      nodes: [3, 6],
      spec: tolerating('node'),
    },
    {
      name: 'ci-runners',
      version: '1.30.5',
      purpose: 'development',
      nodes: [1, 12],
    },
    {
      name: 'legacy-crm',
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
  ],
};

const places = {
  'v1.107': {
    profile: 'pluscloudopen-hire',
    binding: 'secretBindingName',
    region: 'RegionOne',
    type: 'SCS-4V:16:100',
    zones: ['nova'],
  },
  'v1.149': {
    profile: 'openstack',
    binding: 'credentialsBindingName',
    region: 'prod1',
    type: 'SCS-4V-16',
    zones: ['az1', 'az2', 'az3'],
  },
};

function specOf(
  generation: Generation,
  { version, purpose, nodes: [minimum, maximum], spec }: Sketch,
): ShootSpec {
  const { profile, binding, region, type, zones } = places[generation];
  const apiVersion = 'openstack.provider.extensions.gardener.cloud/v1alpha1';
  return {
    cloudProfile: { name: profile },
    [binding]: 'my-openstack-secret',
    region,
    purpose,
    kubernetes: { version },
    networking: { type: 'cilium', nodes: '10.250.0.0/16' },
    provider: {
      type: 'openstack',
      infrastructureConfig: {
        apiVersion,
        kind: 'InfrastructureConfig',
        floatingPoolName: 'ext01',
        networks: { workers: '10.250.0.0/16' },
      },
      controlPlaneConfig: {
        apiVersion,
        kind: 'ControlPlaneConfig',
        loadBalancerProvider: 'amphora',
      },
      workers: [
        {
          name: 'main',
          minimum,
          maximum,
          machine: { type },
          volume: { size: '50Gi' },
          zones,
        },
      ],
    },
    ...spec,
  };
}

function live(
  shoot: Shoot,
  { failure, ailment }: Sketch,
  project: string,
): void {
  Object.assign(shoot.spec, scheduledSpec(shoot, project));
  shoot.status = started(shoot, project);
  if (failure?.during !== 'Create')
    shoot.status = succeeded(shoot, 'Reconcile');
  if (failure) shoot.status = failed(shoot, failure.during, failure.code);
  shoot.status.conditions = shoot.status.conditions?.map(condition =>
    condition.type === ailment?.type ? { ...condition, ...ailment } : condition,
  );

  const { metadata, status } = shoot;
  metadata.finalizers = [finalizer];
  metadata.labels = {
    ...metadata.labels,
    'shoot.gardener.cloud/status': healthLabel(status),
  };
  // The controller retries an error, so its cause has to last.
  if (failure && status.lastOperation?.state === 'Error')
    metadata.annotations = {
      ...metadata.annotations,
      [failAnnotation]: failure.code,
    };
}

/** Shoots in mixed health, which have passed the same admission as any other. */
export function existingShoots(
  generation: Generation,
  strategy: Strategy<Shoot>,
): Shoot[] {
  const project = projects[generation];
  return sketches[generation].map((sketch, index) => {
    const shoot: Shoot = {
      apiVersion: coreApiVersion,
      kind: 'Shoot',
      metadata: {
        name: sketch.name,
        namespace: project.namespace,
        uid: randomUUID(),
        generation: 1,
        creationTimestamp: inDays(index * 17 - 200),
      },
      spec: specOf(generation, sketch),
    };
    strategy.admit(shoot, undefined, accountOf(project, 'admin'));
    if (sketch.unschedulable) shoot.status = pending(shoot, noSeedFits);
    else live(shoot, sketch, project.name);
    return shoot;
  });
}
