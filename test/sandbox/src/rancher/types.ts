import type {
  ApiObject,
  ObjectMeta,
  ResourceType,
} from '../kubernetes/objects';

export const namespace = 'fleet-default';

/** The releases that the stand-in knows, newest first. */
export const releases = ['v1.34.1+rke2r1', 'v1.33.5+rke2r1', 'v1.32.9+rke2r1'];

export const clusters: ResourceType = {
  group: 'provisioning.cattle.io',
  version: 'v1',
  kind: 'Cluster',
  plural: 'clusters',
  namespaced: true,
};
export const configs: ResourceType = {
  group: 'rke-machine-config.cattle.io',
  version: 'v1',
  kind: 'OpenstackConfig',
  plural: 'openstackconfigs',
  namespaced: true,
};
export const secrets: ResourceType = {
  group: '',
  version: 'v1',
  kind: 'Secret',
  plural: 'secrets',
  namespaced: true,
};
export const drivers: ResourceType = {
  group: 'management.cattle.io',
  version: 'v3',
  kind: 'NodeDriver',
  plural: 'nodedrivers',
  namespaced: false,
};

export interface Owned extends ApiObject {
  metadata: ObjectMeta & { ownerReferences?: { kind: string; uid: string }[] };
}

export interface Secret extends Owned {
  data?: Record<string, string>;
}

export interface MachineConfig extends Owned {
  flavorName?: string;
  flavorId?: string;
  imageName?: string;
  imageId?: string;
  netId?: string;
  netName?: string;
}

export interface Pool {
  name: string;
  quantity?: number;
  controlPlaneRole?: boolean;
  etcdRole?: boolean;
  workerRole?: boolean;
  machineConfigRef: { kind: string; name: string };
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
}

export interface Cluster extends ApiObject {
  spec: {
    kubernetesVersion?: string;
    cloudCredentialSecretName?: string;
    rkeConfig?: {
      machinePools?: Pool[];
      machineGlobalConfig?: Record<string, unknown>;
      additionalManifest?: string;
      machineSelectorFiles?: {
        fileSources?: {
          secret?: { name: string; items?: { key: string; path: string }[] };
        }[];
      }[];
    };
  };
  status?: {
    clusterName?: string;
    clientSecretName?: string;
    ready?: boolean;
    observedGeneration?: number;
    conditions?: Condition[];
  };
}
