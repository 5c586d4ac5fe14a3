import { z } from 'zod';

export const apiSchema = z.enum([
  'compute',
  'dns',
  'iam',
  'cloudresourcemanager',
  'serviceusage',
  'storage',
]);

export type Api = z.infer<typeof apiSchema>;

const projectSchema = z
  .string()
  .regex(
    /^[a-z][a-z0-9-]{4,28}[a-z0-9]$/,
    "Expected a project's id, not its name or number",
  );

const originSchema = z
  .url({ protocol: /^https?$/, abort: true })
  .refine(
    text => new URL(text).pathname === '/',
    'Expected an address without a path',
  )
  .transform(text => new URL(text).origin);

/** A target's `google`. */
export const googleConfigSchema = z
  .strictObject({
    serviceProject: projectSchema,
    hostProject: projectSchema,
    /** A service account's JSON key. */
    keyFile: z.string().min(1).optional(),
    /** In place of a key: whatever Google's libraries find on the portal's host. */
    ambientCredentials: z.boolean().default(false),
    /** Signs in for every call to the host project. */
    hostKeyFile: z.string().min(1).optional(),
    /** One address for all APIs, or one for each that is not at its public address. */
    endpoints: z
      .union([originSchema, z.partialRecord(apiSchema, originSchema)])
      .default({}),
  })
  .refine(config => config.ambientCredentials !== Boolean(config.keyFile), {
    error: 'Set either "keyFile" or "ambientCredentials: true"',
  });

export type GoogleConfig = z.infer<typeof googleConfigSchema>;

export function originOf({ endpoints }: GoogleConfig, api: Api): string {
  if (typeof endpoints === 'string') return endpoints;
  return endpoints[api] ?? `https://${api}.googleapis.com`;
}
