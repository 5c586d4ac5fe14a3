import { z } from 'zod';
import {
  clusterCredentialsSchema,
  openStackConfigSchema,
} from '../../connectors/openstack';

export const versionPattern = /^v1\.\d{1,3}\.\d{1,3}-rancher\d+(-\d+)?$/;

export const configSchema = z.strictObject({
  openstack: openStackConfigSchema,
  clusterCredentials: clusterCredentialsSchema,
  /** A name on `PATH`, or a path. */
  binary: z.string().min(1).default('rke'),
  /** Without it, those that the binary lists. */
  versions: z
    .array(
      z
        .string()
        .regex(versionPattern, 'Expected a version such as v1.30.5-rancher1-1'),
    )
    .min(1)
    .optional(),
  ssh: z.strictObject({
    user: z.string().min(1),
    keyFile: z.string().min(1),
    /** Nova's name for the public half. */
    keyPair: z.string().min(1).optional(),
    /** How long new servers get to start SSH and Docker. */
    waitSeconds: z.int().min(0).default(600),
  }),
  /** Given to each new server, to install Docker where the image has none. */
  userDataFile: z.string().min(1).optional(),
});

export type Config = z.infer<typeof configSchema>;
