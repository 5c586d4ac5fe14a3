import { z } from 'zod';

const text = z.string().optional();
const name = z.string().default('');
const texts = z.array(z.string()).optional();
const quantity = z.union([z.string(), z.number()]).optional();
const capabilities = z.record(z.string(), z.array(z.string()));

function list<Item extends z.ZodType>(
  item: Item,
): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).default([]);
}

const versionSchema = z.object({
  version: name,
  classification: text,
  expirationDate: text,
  lifecycle: list(z.object({ classification: name, startTime: text })),
});

const imageVersionSchema = versionSchema.extend({
  architectures: texts,
  cri: list(z.object({ name })),
  kubeletVersionConstraint: text,
  capabilityFlavors: list(capabilities),
  inPlaceUpdates: z.object({ supported: z.boolean().optional() }).optional(),
});

const machineTypeSchema = z.object({
  name,
  cpu: quantity,
  memory: quantity,
  usable: z.boolean().default(true),
  architecture: text,
  capabilities: capabilities.optional(),
});

const constraintSchema = z.object({
  name,
  region: text,
  domain: text,
  nonConstraining: z.boolean().optional(),
});

const specSchema = z.object({
  type: name,
  kubernetes: z.object({ versions: list(versionSchema) }).prefault({}),
  machineCapabilities: list(z.object({ name, values: list(z.string()) })),
  machineTypes: list(machineTypeSchema),
  machineImages: list(z.object({ name, versions: list(imageVersionSchema) })),
  volumeTypes: list(
    z.object({ name, usable: z.boolean().default(true), minSize: quantity }),
  ),
  regions: list(
    z.object({
      name,
      zones: list(
        z.object({
          name,
          unavailableMachineTypes: list(z.string()),
          unavailableVolumeTypes: list(z.string()),
        }),
      ),
    }),
  ),
  limits: z.object({ maxNodesTotal: z.number().optional() }).optional(),
  providerConfig: z
    .object({
      constraints: z
        .object({
          floatingPools: list(constraintSchema),
          loadBalancerProviders: list(constraintSchema),
        })
        .optional(),
    })
    .optional(),
});

export const profileObjectSchema = z.object({
  metadata: z.object({ name }).prefault({}),
  spec: specSchema.prefault({}),
  status: z.object({ cloudProfileSpec: specSchema.optional() }).optional(),
});

export const profileKinds = ['CloudProfile', 'NamespacedCloudProfile'] as const;

export type Profile = z.infer<typeof specSchema> & {
  kind: (typeof profileKinds)[number];
  name: string;
};
export type Version = z.infer<typeof versionSchema>;
export type ImageVersion = z.infer<typeof imageVersionSchema>;
export type MachineType = z.infer<typeof machineTypeSchema>;
export type Zone = Profile['regions'][number]['zones'][number];
