import { z } from 'zod';

const versionSchema = z.object({
  version: z.string(),
  classification: z.enum(['preview', 'supported', 'deprecated']),
  expiresAt: z.string().optional(),
});

const regionSchema = z.object({
  name: z.string(),
  zones: z.array(
    z.object({
      name: z.string(),
      unavailableMachineTypes: z.array(z.string()),
      unavailableVolumeTypes: z.array(z.string()),
    }),
  ),
  /** OpenStack only. A floating pool's name may be a pattern with `*`. */
  floatingPools: z.array(z.string()),
  loadBalancerProviders: z.array(z.string()),
});

const profileSchema = z.object({
  kind: z.enum(['CloudProfile', 'NamespacedCloudProfile']),
  name: z.string(),
  /** The infrastructure: `openstack`, `aws` and so on. */
  type: z.string(),
  /** Newest first, without those that a new cluster cannot have. */
  versions: z.array(versionSchema),
  /** Usable ones, smallest first. */
  machineTypes: z.array(
    z.object({
      name: z.string(),
      cpus: z.number(),
      memoryGiB: z.number(),
      architecture: z.string(),
    }),
  ),
  images: z.array(
    z.object({
      name: z.string(),
      versions: z.array(
        versionSchema.extend({
          architectures: z.array(z.string()),
          cris: z.array(z.string()),
        }),
      ),
    }),
  ),
  volumeTypes: z.array(z.string()),
  regions: z.array(regionSchema),
});

/** What a Gardener target offers now. */
export const gardenerOptionsSchema = z.object({
  project: z.string(),
  maxNameLength: z.number(),
  /** Those that the project has credentials for come first. */
  profiles: z.array(profileSchema),
  bindings: z.array(
    z.object({
      kind: z.enum(['CredentialsBinding', 'SecretBinding']),
      name: z.string(),
      /** The infrastructures that it is for; empty if it does not say. */
      types: z.array(z.string()),
    }),
  ),
});

export type GardenerOptions = z.infer<typeof gardenerOptionsSchema>;
