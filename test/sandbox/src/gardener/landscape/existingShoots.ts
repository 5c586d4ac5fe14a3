import { randomUUID } from 'node:crypto';
import { recordManager } from '../../kubernetes/managedFields';
import type { Strategy } from '../../kubernetes/objects';
import { healthLabel } from '../controller/conditions';
import { failAnnotation } from '../controller/failures';
import { failed, pending, started, succeeded } from '../controller/operations';
import { noSeedFits, scheduledSpec } from '../controller/scheduling';
import { accountOf } from '../roles';
import {
  coreApiVersion,
  deletionConfirmation,
  finalizer,
  type Generation,
  type Shoot,
  type ShootSpec,
} from '../types';
import { inDays } from './profileParts';
import { projects } from './projects';
import { sketches, type Sketch } from './sketches';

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
    ...(!spec?.cloudProfileName && {
      cloudProfile: { name: profile },
      [binding]: 'my-openstack-secret',
    }),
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

/** Terraform's kubectl provider applies on the client's side, and is known by its user agent. */
function markAsAppliedByTerraform(shoot: Shoot): void {
  const { apiVersion, kind, metadata, spec } = shoot;
  const { name, namespace } = metadata;
  const annotations = { [deletionConfirmation]: 'true' };
  const applied = {
    apiVersion,
    kind,
    metadata: { annotations, name, namespace },
    spec,
  };
  metadata.annotations = {
    ...annotations,
    'kubectl.kubernetes.io/last-applied-configuration': `${JSON.stringify(applied)}\n`,
  };
  recordManager(shoot, undefined, 'HashiCorp');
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
        ...(sketch.team && { labels: { team: sketch.team } }),
      },
      spec: specOf(generation, sketch),
    };
    if (sketch.fromTerraform) markAsAppliedByTerraform(shoot);
    strategy.admit(shoot, undefined, accountOf(project, 'admin'));
    if (sketch.unschedulable) shoot.status = pending(shoot, noSeedFits);
    else live(shoot, sketch, project.name);
    return shoot;
  });
}
