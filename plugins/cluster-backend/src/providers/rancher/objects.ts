import type { JsonObject } from '@backstage/types';
import { jsonObjectSchema } from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { markAnnotation } from '../shared/mark';

export const clusterType = {
  apiVersion: 'provisioning.cattle.io/v1',
  kind: 'Cluster',
};
export const configType = {
  apiVersion: 'rke-machine-config.cattle.io/v1',
  kind: 'OpenstackConfig',
};

/** On a Cluster that Slipway built: the part of its spec that Rancher has no field for. */
export const openStackAnnotation = 'slipway.io/openstack';

const text = z.string().catch('');
const flag = z.boolean().catch(false);

const metadataSchema = z.object({
  name: text,
  uid: text,
  resourceVersion: text,
  generation: z.number().catch(0),
  creationTimestamp: text,
  deletionTimestamp: text,
  annotations: z.record(z.string(), z.string()).catch({}),
  ownerReferences: z.array(z.object({ uid: text })).catch([]),
});

export type Metadata = z.infer<typeof metadataSchema>;

const poolSchema = z.object({
  name: text,
  quantity: z.number().catch(1),
  controlPlaneRole: flag,
  etcdRole: flag,
  workerRole: flag,
  machineConfigRef: z
    .object({ kind: text, name: text })
    .catch({ kind: '', name: '' }),
});

const statusSchema = z.object({
  /** The management id, such as `c-m-4xq7vkzt`. */
  clusterName: text,
  clientSecretName: text,
  /** Stays true from the first time that it was ready. */
  ready: flag,
  observedGeneration: z.number().catch(0),
  conditions: z
    .array(z.object({ type: text, status: text, reason: text, message: text }))
    .catch([]),
});

/** What Slipway reads of a provisioning Cluster, however incomplete. */
export interface Cluster {
  /** May hold credentials. */
  object: JsonObject;
  metadata: Metadata;
  spec: JsonObject;
  pools: z.infer<typeof poolSchema>[];
  status: z.infer<typeof statusSchema>;
}

function objectIn(value: unknown): JsonObject {
  return jsonObjectSchema.safeParse(value).data ?? {};
}

export function metadataOf(object: JsonObject): Metadata {
  return metadataSchema.parse(objectIn(object.metadata));
}

export function readCluster(object: JsonObject): Cluster {
  const spec = objectIn(object.spec);
  return {
    object,
    metadata: metadataOf(object),
    spec,
    pools: z
      .array(poolSchema)
      .catch([])
      .parse(objectIn(spec.rkeConfig).machinePools),
    status: statusSchema.parse(objectIn(object.status)),
  };
}

/** Rancher also lists itself, imported clusters and those of other clouds. */
export function isOnOpenStack({ pools }: Cluster): boolean {
  return (
    pools.length > 0 &&
    pools.every(pool => pool.machineConfigRef.kind === configType.kind)
  );
}

/** A cluster that was released and adopted again has a new mark, and its objects the old one. */
export function isMadeFor(object: JsonObject, { metadata }: Cluster): boolean {
  const { ownerReferences, annotations } = metadataOf(object);
  return (
    markAnnotation in annotations &&
    ownerReferences.some(({ uid }) => uid === metadata.uid)
  );
}

/** Slipway built it, or somebody applied an export. Its Secrets tell which. */
export function hasSlipwayLayout({ metadata }: Cluster): boolean {
  return openStackAnnotation in metadata.annotations;
}

const machineConfigSchema = z.object({
  flavorName: text,
  flavorId: text,
  imageName: text,
  imageId: text,
  availabilityZone: text,
  bootFromVolume: flag,
  volumeSize: z.coerce.number().catch(0),
  netId: text,
  netName: text,
  floatingipPool: text,
});

export function readMachineConfig(
  object: JsonObject = {},
): z.infer<typeof machineConfigSchema> {
  return machineConfigSchema.parse(object);
}
