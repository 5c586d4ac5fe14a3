import { z } from 'zod';

const namedSchema = z.object({ id: z.string(), name: z.string() });

export const openStackOptionsSchema = z.object({
  project: z.string(),
  region: z.string().optional(),
  subnets: z.array(
    namedSchema.extend({ cidr: z.string(), network: namedSchema }),
  ),
  externalNetworks: z.array(namedSchema),
  routers: z.array(
    namedSchema.extend({
      externalNetworkId: z.string().optional(),
      subnetIds: z.array(z.string()),
    }),
  ),
  flavors: z.array(
    namedSchema.extend({
      cpus: z.number(),
      memoryGiB: z.number(),
      diskGiB: z.number(),
    }),
  ),
  images: z.array(namedSchema),
  /** Those that no cluster of Slipway's has. */
  servers: z.array(
    namedSchema.extend({ status: z.string(), addresses: z.array(z.string()) }),
  ),
  /** The Kubernetes versions that the provider offers, newest first. */
  versions: z.array(z.string()),
  /** Mirantis: the model's clusters that can be asked for, and the instance names that each expects. */
  folders: z
    .array(
      z.object({
        name: z.string(),
        machines: z.array(z.object({ name: z.string(), role: z.string() })),
      }),
    )
    .optional(),
});

/** What a target on OpenStack offers now. */
export type OpenStackOptions = z.infer<typeof openStackOptionsSchema>;
