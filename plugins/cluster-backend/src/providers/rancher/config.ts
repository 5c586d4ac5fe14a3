import { z } from 'zod';
import { clusterCredentialsSchema } from '../../connectors/openstack';
import { dnsLabelSchema } from '../shared/names';
import { versionPattern } from './versions';

export const configSchema = z.strictObject({
  /** Of Rancher's management cluster. */
  kubeconfig: z.string().min(1),
  context: z.string().min(1).optional(),
  namespace: dnsLabelSchema.default('fleet-default'),
  /** Rancher's Kubernetes API does not list the releases that it knows. */
  versions: z
    .array(
      z
        .string()
        .regex(versionPattern, 'Expected a release such as v1.33.5+rke2r1'),
    )
    .min(1),
  /** By name. Every server joins them, and Rancher comes in through them. */
  securityGroups: z
    .array(z.string().regex(/^[^,]+$/, 'Expected one name'))
    .min(1),
  sshUser: z.string().min(1).default('ubuntu'),
  openstack: clusterCredentialsSchema,
  clusterCredentials: clusterCredentialsSchema,
});

export type Config = z.infer<typeof configSchema>;
