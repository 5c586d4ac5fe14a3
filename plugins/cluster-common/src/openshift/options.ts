import { z } from 'zod';

export const openShiftOptionsSchema = z.object({
  /** Newest first. */
  releases: z.array(z.string()),
  serviceProject: z.string(),
  hostProject: z.string(),
  /** The public zone's domain, or else the first for internal clusters. Without a final dot. */
  baseDomain: z.string().optional(),
  /** The values of `publish` that the target can install. */
  publish: z.array(z.enum(['External', 'Internal'])),
  regions: z.array(
    z.object({
      name: z.string(),
      zones: z.array(z.string()),
      /** The host project's, less those that cannot hold machines. */
      subnets: z.array(
        z.object({ name: z.string(), network: z.string(), cidr: z.string() }),
      ),
      /** Those that are large enough for a worker, smallest first. */
      machineTypes: z.array(
        z.object({
          name: z.string(),
          cpus: z.number(),
          memoryMb: z.number(),
          zones: z.array(z.string()),
        }),
      ),
      /** What is left of the service project's quotas, by metric, such as `N2_CPUS`. */
      freeQuota: z.record(z.string(), z.number()),
    }),
  ),
});

/** What an OpenShift target offers now. */
export type OpenShiftOptions = z.infer<typeof openShiftOptionsSchema>;
