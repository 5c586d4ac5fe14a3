import { z } from 'zod';

const text = z.string().optional();
const texts = z.array(z.string()).optional();
const toggle = z.enum(['Enabled', 'Disabled']).optional();

const machinePlatformSchema = z.looseObject({
  type: text,
  zones: texts,
  tags: texts,
  secureBoot: toggle,
  onHostMaintenance: z.enum(['Migrate', 'Terminate']).optional(),
  osDisk: z
    .looseObject({
      diskType: text,
      diskSizeGB: z.int().optional(),
      encryptionKey: z
        .looseObject({
          kmsKey: z
            .looseObject({
              name: text,
              keyRing: text,
              location: text,
              projectID: text,
            })
            .optional(),
          kmsKeyServiceAccount: text,
        })
        .optional(),
    })
    .optional(),
});

const poolSchema = z.looseObject({
  name: text,
  replicas: z.int().optional(),
  architecture: text,
  hyperthreading: toggle,
  platform: z.looseObject({ gcp: machinePlatformSchema.optional() }).optional(),
});

/**
 * The fields of install-config.yaml that Slipway reads, in today's spellings.
 * Others pass through. The plan checks the values, and which must be there.
 */
export const installConfigSchema = z.looseObject({
  apiVersion: text,
  baseDomain: text,
  sshKey: text,
  fips: z.boolean().optional(),
  publish: z.enum(['External', 'Internal']).optional(),
  credentialsMode: z.enum(['Mint', 'Passthrough', 'Manual']).optional(),
  controlPlane: poolSchema.optional(),
  compute: z.array(poolSchema).optional(),
  networking: z
    .looseObject({
      networkType: text,
      machineNetwork: z.array(z.looseObject({ cidr: text })).optional(),
      serviceNetwork: texts,
      clusterNetwork: z
        .array(z.looseObject({ cidr: text, hostPrefix: z.int().optional() }))
        .optional(),
    })
    .optional(),
  platform: z
    .looseObject({
      gcp: z
        .looseObject({
          projectID: text,
          networkProjectID: text,
          region: text,
          network: text,
          controlPlaneSubnet: text,
          computeSubnet: text,
          defaultMachinePlatform: machinePlatformSchema.optional(),
          userLabels: z
            .array(z.looseObject({ key: text, value: text }))
            .optional(),
        })
        .optional(),
    })
    .optional(),
});

export type InstallConfig = z.infer<typeof installConfigSchema>;

/** The outline of a spec. */
export const openShiftSpecSchema = z.object({
  /** One that the target has an installer for, such as `4.22.3`. */
  release: text,
  /**
   * Less `metadata.name` and `pullSecret`. `compute[0].replicas` is the number
   * of workers that Slipway makes; the installer is told to make none.
   */
  installConfig: installConfigSchema.default({}),
  /** Who may reach what through the host project's firewall. None has a default. */
  sourceRanges: z
    .object({
      api: texts,
      ingress: texts,
      /** To the bootstrap machine, while it lives. Empty for nobody. */
      ssh: texts,
    })
    .default({}),
});

export type OpenShiftSpec = z.infer<typeof openShiftSpecSchema>;
