import { z } from 'zod';
import { jsonObjectSchema } from '../schemas/json';
import { puppetModuleVersionSchema } from './spec';

export const puppetOptionsSchema = z.object({
  moduleVersion: puppetModuleVersionSchema,
  /** The Kubernetes versions on offer, newest first. */
  versions: z.array(z.string()),
  /** Host names, in which `*` stands for any part of one label. */
  allowedHosts: z.array(z.string()),
  /** The names, addresses and ranges that a control-plane URL may have. */
  allowedServers: z.array(z.string()),
  /** Control-plane URLs that the site holds ready, and that no cluster has. */
  controlPlaneUrls: z.array(z.string()),
  /** The hosts of the target's clusters. */
  takenHosts: z.array(z.string()),
  /** The Hiera values that a new cluster gets where its spec gives none. */
  defaults: jsonObjectSchema,
});

/** What a Puppet target offers now. */
export type PuppetOptions = z.infer<typeof puppetOptionsSchema>;
