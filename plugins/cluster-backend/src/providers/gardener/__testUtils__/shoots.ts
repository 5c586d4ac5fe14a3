import { cloneDeep, set, unset } from 'lodash';

export const pool = 'spec.provider.workers[0]';

const extension = 'openstack.provider.extensions.gardener.cloud/v1alpha1';

/** Leaves open all that can be pinned. */
export const openShoot = {
  spec: {
    cloudProfile: { name: 'openstack' },
    credentialsBindingName: 'cloud',
    region: 'north',
    networking: { type: 'cilium', nodes: '10.250.0.0/16' },
    provider: {
      type: 'openstack',
      infrastructureConfig: {
        apiVersion: extension,
        kind: 'InfrastructureConfig',
        floatingPoolName: 'ext01',
        networks: { workers: '10.250.0.0/16' },
      },
      controlPlaneConfig: {
        apiVersion: extension,
        kind: 'ControlPlaneConfig',
        loadBalancerProvider: 'amphora',
      },
      workers: [
        {
          name: 'main',
          minimum: 1,
          maximum: 3,
          machine: { type: 'small' },
          zones: ['a'],
        },
      ],
    },
  },
};

/** A copy with values set by path; `undefined` removes one. */
export function edited(base: object, edits: object = {}): any {
  const copy = cloneDeep(base);
  for (const [path, value] of Object.entries(edits)) {
    if (value === undefined) unset(copy, path);
    else set(copy, path, value);
  }
  return copy;
}

export const running = {
  ...openShoot,
  metadata: {
    name: 'web',
    uid: 'one',
    generation: 2,
    creationTimestamp: '2030',
  },
  status: {
    observedGeneration: 2,
    lastOperation: {
      type: 'Reconcile',
      state: 'Succeeded',
      lastUpdateTime: 'noon',
    },
    conditions: ['APIServerAvailable', 'EveryNodeReady'].map(type => ({
      type,
      status: 'True',
    })),
  },
};

/** Running, with nothing left open. */
export const settled = edited(running, {
  'spec.kubernetes.version': '1.33.9',
  'spec.maintenance.timeWindow': { begin: '220000+0000', end: '230000+0000' },
  [pool]: {
    name: 'main',
    minimum: 6,
    maximum: 6,
    machine: {
      type: 'small',
      architecture: 'amd64',
      image: { name: 'ubuntu', version: '24.4.1' },
    },
    zones: ['a'],
  },
});
