import { InputError } from '@backstage/errors';
import { jsonObjectSchema } from '@slipway/plugin-cluster-common';
import { puppetModuleVersionSchema } from '@slipway/plugin-cluster-common/internal';
import { readFileSync } from 'node:fs';
import semver from 'semver';
import { z } from 'zod';
import { gitConfigSchema, GitRepository } from '../../connectors/git';
import type { TargetContext } from '../provider';
import { EyamlKey } from './data';
import { checkHiera } from './rules';

export const configSchema = z
  .strictObject({
    git: gitConfigSchema,
    moduleVersion: puppetModuleVersionSchema,
    /** hiera-eyaml's `public_key.pkcs7.pem`. */
    eyamlPublicKeyFile: z.string().min(1),
    allowedHosts: z
      .array(
        z
          .string()
          .toLowerCase()
          .regex(
            /^[a-z0-9*-]+(\.[a-z0-9*-]+)*$/,
            'Give a host name, in which "*" stands for any part of one label',
          ),
      )
      .min(1),
    versions: z
      .array(
        z.string().refine(text => /^[\d.]+$/.test(text) && semver.valid(text), {
          error: 'Give a version as 1.31.6',
          abort: true,
        }),
      )
      .min(1)
      .transform(versions => semver.rsort(versions)),
    controlPlaneUrls: z.array(z.url({ protocol: /^https$/ })).default([]),
    defaults: jsonObjectSchema.default({}),
  })
  .superRefine(({ defaults, moduleVersion }, context) => {
    for (const { severity, path, message } of checkHiera(defaults, {
      moduleVersion,
      path: ['defaults'],
    })) {
      if (severity === 'error') context.addIssue(`${path}: ${message}`);
    }
  });

export type Config = z.infer<typeof configSchema>;

/** One branch of a control repository, and the hosts that it configures. */
export interface Site extends TargetContext {
  config: Config;
  git: GitRepository;
}

/** Calls nobody. Throws if the config names a file that cannot be used. */
export function siteOf(config: Config, target: TargetContext): Site {
  eyamlKeyOf(config);
  return { ...target, config, git: new GitRepository(config.git, target) };
}

/** Read each time, so that replacing the key needs no restart. */
export function eyamlKeyOf({ eyamlPublicKeyFile }: Config): EyamlKey {
  try {
    return new EyamlKey(readFileSync(eyamlPublicKeyFile, 'utf8'));
  } catch (failure) {
    throw new InputError(`Cannot use the key ${eyamlPublicKeyFile}`, failure);
  }
}
