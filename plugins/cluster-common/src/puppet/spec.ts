import { z } from 'zod';
import { jsonObjectSchema } from '../schemas/json';

export const puppetRoles = ['server', 'node'] as const;

export type PuppetRole = (typeof puppetRoles)[number];

/** The major version of puppet-k8s that a site runs. */
export const puppetModuleVersionSchema = z.literal([2, 3]);

export type PuppetModuleVersion = z.infer<typeof puppetModuleVersionSchema>;

export const puppetHostSchema = z.strictObject({
  /** The host's FQDN, which is also its Node's name. */
  name: z.string(),
  role: z.enum(puppetRoles),
  /** Where it differs from the name. */
  certname: z.string().optional(),
  /** Overrides the cluster's, for the keys that may differ by host. */
  hiera: jsonObjectSchema.optional(),
});

export type PuppetHost = z.infer<typeof puppetHostSchema>;

/** The outline of a spec. The plan checks the names, keys and values. */
export const puppetSpecSchema = z.strictObject({
  hosts: z.array(puppetHostSchema),
  /** By key, such as `k8s::version`. Literal values: no secret, and no interpolation. */
  hiera: jsonObjectSchema.default({}),
  /** Kubernetes objects that the servers keep in place through `kubectl_apply`. */
  manifests: z.array(jsonObjectSchema).optional(),
});

export type PuppetSpec = z.infer<typeof puppetSpecSchema>;

export function certnameOf(host: PuppetHost): string {
  return host.certname ?? host.name;
}
