import type { ApiObject } from '../kubernetes/objects';

/** The Gardener release that a garden plays. */
export type Generation = 'v1.107' | 'v1.149';

export const coreApiVersion = 'core.gardener.cloud/v1beta1';
export const operationAnnotation = 'gardener.cloud/operation';
export const deletionConfirmation = 'confirmation.gardener.cloud/deletion';
export const finalizer = 'gardener';

/** Schedules and reconciles Shoots, with every right. */
export const controllerUser =
  'system:serviceaccount:garden:stand-in-controller';

export interface Worker {
  name: string;
  minimum: number;
  maximum: number;
  maxSurge?: number | string;
  maxUnavailable?: number | string;
  machine: {
    type: string;
    architecture?: string;
    image?: { name?: string; version?: string };
  };
  cri?: { name?: string };
  volume?: { type?: string; size?: string };
  zones?: string[];
  labels?: Record<string, string>;
  taints?: Array<{ key?: string; effect?: string }>;
  systemComponents?: { allow?: boolean };
}

/** The fields that the stand-in acts on. The rest are stored as they came. */
export interface ShootSpec {
  cloudProfileName?: string;
  cloudProfile?: { kind?: string; name?: string };
  secretBindingName?: string;
  credentialsBindingName?: string;
  region: string;
  purpose?: string;
  seedName?: string;
  dns?: { domain?: string; providers?: Array<{ secretName?: string }> };
  addons?: Record<string, { enabled?: boolean }>;
  kubernetes: { version: string; enableStaticTokenKubeconfig?: boolean };
  networking?: {
    type?: string;
    nodes?: string;
    pods?: string;
    services?: string;
  };
  provider: {
    type: string;
    workers?: Worker[];
    infrastructureConfig?: unknown;
    controlPlaneConfig?: unknown;
  };
  maintenance?: {
    timeWindow?: { begin?: string; end?: string };
    autoUpdate?: { kubernetesVersion?: boolean; machineImageVersion?: boolean };
    confineSpecUpdateRollout?: boolean;
  };
  hibernation?: {
    enabled?: boolean;
    schedules?: Array<{ start?: string; end?: string; location?: string }>;
  };
  controlPlane?: {
    highAvailability?: { failureTolerance?: { type?: string } };
  };
}

export interface Condition {
  type: string;
  status: 'True' | 'False' | 'Unknown' | 'Progressing';
  reason: string;
  message: string;
  codes?: string[];
  lastTransitionTime: string;
  lastUpdateTime: string;
}

export interface Operation {
  type: 'Create' | 'Reconcile' | 'Delete';
  state: 'Pending' | 'Processing' | 'Error' | 'Failed' | 'Succeeded';
  progress: number;
  description: string;
  lastUpdateTime: string;
}

export interface Maintenance {
  description: string;
  triggeredTime: string;
  state: 'Succeeded' | 'Failed';
  failureReason?: string;
}

export interface Rotation {
  phase?: 'Preparing' | 'Prepared' | 'Completing' | 'Completed';
  lastInitiationTime?: string;
  lastInitiationFinishedTime?: string;
  lastCompletionTriggeredTime?: string;
  lastCompletionTime?: string;
}

export interface ShootStatus {
  lastMaintenance?: Maintenance;
  credentials?: { rotation: Record<string, Rotation> };
  lastOperation?: Operation;
  lastErrors?: Array<{
    description: string;
    taskID: string;
    codes: string[];
    lastUpdateTime: string;
  }>;
  conditions?: Condition[];
  constraints?: Condition[];
  /** Who last acted on it. */
  gardener?: { name: string };
  observedGeneration?: number;
  hibernated?: boolean;
  seedName?: string;
  technicalID?: string;
  uid?: string;
  advertisedAddresses?: Array<{ name: string; url: string }>;
}

export interface Shoot extends ApiObject {
  spec: ShootSpec;
  status?: ShootStatus;
}

/** Asleep, falling asleep or waking up. */
export function isInHibernation({ spec, status }: Shoot): boolean {
  return Boolean(spec.hibernation?.enabled || status?.hibernated);
}

export interface OfferedVersion {
  version: string;
  classification?: string;
  expirationDate?: string;
  lifecycle?: Array<{ classification: string; startTime?: string }>;
}

export type Capabilities = Record<string, string[]>;

export interface ImageVersion extends OfferedVersion {
  architectures?: string[];
  capabilityFlavors?: Capabilities[];
  cri: Array<{ name: string }>;
}

export interface MachineType {
  name: string;
  cpu: string;
  gpu: string;
  memory: string;
  usable: boolean;
  architecture?: string;
  capabilities?: Capabilities;
}

export interface ProfileSpec {
  type: string;
  kubernetes: { versions: OfferedVersion[] };
  machineCapabilities?: Array<{ name: string; values: string[] }>;
  machineImages: Array<{
    name: string;
    updateStrategy: string;
    versions: ImageVersion[];
  }>;
  machineTypes: MachineType[];
  volumeTypes?: Array<{
    name: string;
    class: string;
    usable: boolean;
    minSize?: string;
  }>;
  regions: Array<{
    name: string;
    zones: Array<{
      name: string;
      unavailableMachineTypes?: string[];
      unavailableVolumeTypes?: string[];
    }>;
  }>;
  limits?: { maxNodesTotal: number };
  providerConfig?: {
    apiVersion: string;
    kind: string;
    constraints: Record<
      'floatingPools' | 'loadBalancerProviders',
      Array<{ name: string; region?: string }>
    >;
  };
}

export interface CloudProfile extends ApiObject {
  spec: ProfileSpec;
}

export interface NamespacedCloudProfile extends ApiObject {
  spec: { parent: { kind: string; name: string }; machineTypes: MachineType[] };
  status: { cloudProfileSpec: ProfileSpec };
}

export interface Binding extends ApiObject {
  provider: { type: string };
  secretRef?: { name: string; namespace: string };
  credentialsRef?: {
    apiVersion: string;
    kind: string;
    name: string;
    namespace: string;
  };
}

export function shareSecret(
  { secretRef }: Binding,
  { credentialsRef }: Binding,
): boolean {
  return (
    credentialsRef?.kind === 'Secret' &&
    credentialsRef.name === secretRef?.name &&
    credentialsRef.namespace === secretRef.namespace
  );
}
