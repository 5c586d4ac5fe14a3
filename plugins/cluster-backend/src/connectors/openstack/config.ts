import ipaddr from 'ipaddr.js';
import { z } from 'zod';

const textSchema = z
  .string('Expected text. Put a value of only digits in quotes')
  .min(1)
  .optional();

const rangesSchema = z
  .array(
    z
      .string()
      .refine(
        text =>
          ipaddr.IPv4.isValidCIDRFourPartDecimal(text) ||
          ipaddr.IPv6.isValidCIDR(text),
        'Expected an address range, such as 192.0.2.0/24',
      ),
  )
  .default([]);

const authSchema = z.strictObject({
  authUrl: textSchema,
  username: textSchema,
  userId: textSchema,
  password: textSchema,
  userDomainName: textSchema,
  userDomainId: textSchema,
  projectName: textSchema,
  projectId: textSchema,
  projectDomainName: textSchema,
  projectDomainId: textSchema,
  applicationCredentialId: textSchema,
  applicationCredentialName: textSchema,
  applicationCredentialSecret: textSchema,
});

export type Auth = z.infer<typeof authSchema>;

export const authKeys = authSchema.keyof().options;

export const interfaceSchema = z.enum(['public', 'internal', 'admin']);

/** A target's `clusterCredentials`: written out, or an entry of a `clouds.yaml`, which the other keys override. */
export const clusterCredentialsSchema = authSchema.extend({
  cloudsYaml: textSchema,
  /** The `secure.yaml` beside it, unless set. */
  secureYaml: textSchema,
  /** Needed if the file has several. */
  cloud: textSchema,
  region: textSchema,
  interface: interfaceSchema.optional(),
  /** A PEM file on the portal's host. */
  caFile: textSchema,
});

export type SignInConfig = z.infer<typeof clusterCredentialsSchema>;

/** A target's `openstack`: Slipway's own sign-in, and who may reach the servers that it makes. */
export const openStackConfigSchema = clusterCredentialsSchema.extend({
  sshFrom: rangesSchema,
  apiFrom: rangesSchema,
});

export type OpenStackConfig = z.infer<typeof openStackConfigSchema>;
