import { InputError, NotAllowedError } from '@backstage/errors';
import { attempt, uniqBy } from 'lodash';
import semver from 'semver';
import { z } from 'zod';
import {
  GoogleCloud,
  googleConfigSchema,
  readKey,
  type ZoneRef,
} from '../../connectors/google';
import { absolutePath, readText } from '../../connectors/openstack/files';
import type { TargetContext } from '../provider';

const releaseSchema = z.strictObject({
  version: z
    .string('Give a release as 4.22.1')
    .refine(text => /^4\./.test(text) && semver.valid(text) === text, {
      error: 'Give a release as 4.22.1',
      abort: true,
    }),
  /** That release's `openshift-install`: a name on `PATH`, or a path. */
  binary: z.string().min(1),
});

export const configSchema = z
  .strictObject({
    google: googleConfigSchema,
    regions: z
      .array(
        z.string().regex(/^[a-z]+-[a-z]+\d+$/, 'Give a region as us-east1'),
      )
      .min(1),
    /** Without one, only internal clusters are on offer. */
    publicZone: z
      .strictObject({
        /** Cloud DNS's name for it, not its domain. */
        name: z
          .string()
          .regex(/^[a-z][a-z0-9-]*$/, "Give the zone's name, not its domain"),
        project: z.enum(['service', 'host']).default('service'),
      })
      .optional(),
    pullSecretFile: z.string().min(1),
    /** The key that the installer gets and that clusters keep. `google.keyFile` unless set, if the host project has a key of its own. */
    clusterKeyFile: z.string().min(1).optional(),
    releases: z
      .array(releaseSchema)
      .min(1)
      .refine(all => uniqBy(all, 'version').length === all.length, {
        error: 'A release is listed twice',
      })
      .transform(all =>
        [...all].sort((a, b) => semver.rcompare(a.version, b.version)),
      ),
    /** Whether the portal reaches the VPC's addresses and private zones, as an internal cluster needs. */
    reachesVpc: z.boolean().default(false),
    /** The base domains that internal clusters may have besides the public zone's. */
    internalDomains: z
      .array(
        z
          .string()
          .regex(z.regexes.domain, 'Give a domain as corp.example.com')
          .toLowerCase(),
      )
      .default([]),
  })
  .refine(config => config.clusterKeyFile ?? config.google.keyFile, {
    path: ['clusterKeyFile'],
    error: 'With ambient credentials, clusters need a key of their own',
  });

export type Config = z.infer<typeof configSchema>;

/** A service project, and the host project whose VPC it shares. */
export interface Site extends TargetContext {
  config: Config;
  /** A step calls it through `google.until(signal)`. */
  google: GoogleCloud;
  serviceProject: string;
  hostProject: string;
  publicZone?: ZoneRef;
}

/** Calls nobody. Throws if the config names a file that cannot be used. */
export function siteOf(config: Config, target: TargetContext): Site {
  const { serviceProject, hostProject } = config.google;
  const { publicZone } = config;
  const google = GoogleCloud.connect(config.google, target);
  pullSecretOf(config);
  clusterKeyOf(config);
  return {
    ...target,
    config,
    google,
    serviceProject,
    hostProject,
    publicZone: publicZone && {
      name: publicZone.name,
      project: publicZone.project === 'host' ? hostProject : serviceProject,
    },
  };
}

const pullSecretSchema = z.object({
  auths: z
    .record(
      z.string(),
      z.union([
        z.looseObject({ auth: z.string().min(1) }),
        z.looseObject({ credsStore: z.string().min(1) }),
      ]),
    )
    .refine(auths => Object.keys(auths).length > 0),
});

/** JSON on one line. Read each time, so that replacing it needs no restart. */
export function pullSecretOf({ pullSecretFile }: Config): string {
  const file = absolutePath(pullSecretFile);
  const { data } = pullSecretSchema.safeParse(
    attempt(JSON.parse, readText('pull secret', file)),
  );
  if (data) return JSON.stringify(data);
  throw new InputError(
    `${file} is not a pull secret: expected JSON whose "auths" gives an "auth" for each registry.`,
  );
}

/**
 * The JSON key that the installer is given. Read each time too. It is never that of
 * the account that changes the host project, since a cluster's administrators can read it.
 */
export function clusterKeyOf({ clusterKeyFile, google }: Config): string {
  const key = readKey(clusterKeyFile ?? google.keyFile!);
  const hostKeyFile = google.hostKeyFile ?? google.keyFile;
  if (hostKeyFile && readKey(hostKeyFile).client_email === key.client_email) {
    throw new InputError(
      `Every cluster's administrators would get the key of ${key.client_email}, which changes the host project. Set "clusterKeyFile" to the key of another account.`,
    );
  }
  return JSON.stringify(key);
}

/** The `openshift-install` of a release. */
export function binaryOf({ releases }: Config, release: string): string {
  const offered = releases.find(({ version }) => version === release);
  if (offered) return offered.binary;
  throw new InputError(`This target no longer offers OpenShift ${release}.`);
}

/** The connector refuses its own writes, but the installer and the cluster's API go around it. */
export function assertWritable({ readOnly }: Site): void {
  if (readOnly) throw new NotAllowedError('This target is read-only.');
}
