import { InputError } from '@backstage/errors';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { gitConfigSchema, GitRepository } from '../../connectors/git';
import {
  clusterCredentialsSchema,
  loadSignIn,
  OpenStackClient,
  openStackConfigSchema,
} from '../../connectors/openstack';
import type { TargetContext } from '../provider';

export const configSchema = z
  .strictObject({
    openstack: openStackConfigSchema,
    clusterCredentials: clusterCredentialsSchema,
    git: gitConfigSchema,
    /** The Salt Master's, in ASCII armour. */
    gpgPublicKeyFile: z.string().min(1).optional(),
    allowClearTextPassword: z.boolean().default(false),
    /** A key pair of Slipway's OpenStack user, for the servers that it makes. */
    keyPair: z.string().min(1).optional(),
  })
  .refine(config => config.gpgPublicKeyFile || config.allowClearTextPassword, {
    path: ['gpgPublicKeyFile'],
    message:
      'Needed to encrypt the password in the model, unless "allowClearTextPassword" is true',
  });

export type Config = z.infer<typeof configSchema>;

/** One OpenStack project, and the model that its clusters are deployed from. */
export interface Site extends TargetContext {
  config: Config;
  cloud: OpenStackClient;
  git: GitRepository;
}

/** Calls nobody. Throws if the config names a file that cannot be used. */
export function siteOf(config: Config, target: TargetContext): Site {
  loadSignIn(config.clusterCredentials);
  readPublicKey(config);
  return {
    ...target,
    config,
    cloud: new OpenStackClient(config.openstack, target),
    git: new GitRepository(config.git, target),
  };
}

export function readPublicKey({
  gpgPublicKeyFile,
}: Config): string | undefined {
  try {
    return gpgPublicKeyFile && readFileSync(gpgPublicKeyFile, 'utf8');
  } catch (failure) {
    throw new InputError(`Cannot read the key ${gpgPublicKeyFile}`, failure);
  }
}
