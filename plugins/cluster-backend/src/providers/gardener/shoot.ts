import type { JsonObject } from '@backstage/types';
import { z } from 'zod';
import { parseLeniently } from '../shared/parseLeniently';

export const shootType = {
  apiVersion: 'core.gardener.cloud/v1beta1',
  kind: 'Shoot',
} as const;

export { markAnnotation } from '../shared/mark';
/** Names the write with which Slipway last asked Gardener for an operation. */
export const stampAnnotation = 'slipway.io/last-operation';
export const operationAnnotation = 'gardener.cloud/operation';

const string = z.string('Expected text. In YAML, put it in quotes.');
const text = string.optional();
const flag = z.boolean('Expected true or false.').optional();
const count = z.int32('Expected a whole number.').optional();
const countOrPercent = z
  .union([z.int32(), z.string()], 'Expected a whole number or a percentage.')
  .optional();
const textMap = z.record(z.string(), string, 'Expected a map.').optional();

function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.object(shape, 'Expected a map of fields.');
}

function list<Item extends z.ZodType>(
  item: Item,
): z.ZodOptional<z.ZodArray<Item>> {
  return z.array(item, 'Expected a list.').optional();
}

const volumeSchema = fields({ name: text, type: text, size: text });

const workerSchema = fields({
  name: text,
  minimum: count,
  maximum: count,
  maxSurge: countOrPercent,
  maxUnavailable: countOrPercent,
  updateStrategy: text,
  machine: fields({
    type: text,
    architecture: text,
    image: fields({ name: text, version: text }).optional(),
  }).optional(),
  volume: volumeSchema.optional(),
  dataVolumes: list(volumeSchema),
  zones: list(string),
  cri: fields({ name: text }).optional(),
  kubernetes: fields({ version: text }).optional(),
  systemComponents: fields({ allow: flag }).optional(),
});

const addonSchema = fields({ enabled: flag }).optional();

const specSchema = fields({
  purpose: text,
  region: text,
  cloudProfileName: text,
  cloudProfile: fields({ kind: text, name: text }).optional(),
  secretBindingName: text,
  credentialsBindingName: text,
  kubernetes: fields({
    version: text,
    enableStaticTokenKubeconfig: flag,
    kubeControllerManager: fields({ nodeCIDRMaskSize: count }).optional(),
  }).optional(),
  provider: fields({
    type: text,
    workers: list(workerSchema),
    // Each infrastructure has its own; these are OpenStack's.
    infrastructureConfig: fields({
      apiVersion: text,
      kind: text,
      floatingPoolName: text,
      networks: fields({ workers: text }).optional(),
    }).optional(),
    controlPlaneConfig: fields({
      apiVersion: text,
      kind: text,
      loadBalancerProvider: text,
    }).optional(),
  }).optional(),
  networking: fields({
    type: text,
    nodes: text,
    pods: text,
    services: text,
    ipFamilies: list(string),
  }).optional(),
  addons: fields({
    kubernetesDashboard: addonSchema,
    nginxIngress: addonSchema,
  }).optional(),
  maintenance: fields({
    timeWindow: fields({ begin: text, end: text }).optional(),
    autoUpdate: fields({
      kubernetesVersion: flag,
      machineImageVersion: flag,
    }).optional(),
  }).optional(),
  hibernation: fields({
    enabled: flag,
    schedules: list(fields({ start: text, end: text, location: text })),
  }).optional(),
  controlPlane: fields({
    highAvailability: fields({
      failureTolerance: fields({ type: text }).optional(),
    }).optional(),
  }).optional(),
});

/** The fields that Slipway models, by type alone: the rules say what is required. */
export const shootSchema = z.object({
  apiVersion: text,
  kind: text,
  metadata: fields({ labels: textMap, annotations: textMap }).optional(),
  spec: specSchema.default({}),
});

export type ShootSpec = z.infer<typeof specSchema>;
export type Worker = z.infer<typeof workerSchema>;

/** Never throws: what is malformed reads as absent. */
export function readShootSpec(document: JsonObject): ShootSpec {
  return parseLeniently(shootSchema, document).value.spec;
}

export function workersOf(spec: ShootSpec): Worker[] {
  return spec.provider?.workers ?? [];
}

export function workerPath(index: number): string {
  return `spec.provider.workers[${index}]`;
}

export function profileReferenceOf(
  spec: ShootSpec,
): { kind: string; name: string; path: string } | undefined {
  const { cloudProfile, cloudProfileName } = spec;
  if (cloudProfile?.name) {
    return {
      kind: cloudProfile.kind || 'CloudProfile',
      name: cloudProfile.name,
      path: 'spec.cloudProfile.name',
    };
  }
  return cloudProfileName
    ? {
        kind: 'CloudProfile',
        name: cloudProfileName,
        path: 'spec.cloudProfileName',
      }
    : undefined;
}
