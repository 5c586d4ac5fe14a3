import { InputError } from '@backstage/errors';
import { attempt, isError, isPlainObject, merge, snakeCase } from 'lodash';
import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { parseDocument } from 'yaml';
import type { z } from 'zod';
import {
  type Auth,
  authKeys,
  interfaceSchema,
  type SignInConfig,
} from './config';
import { absolutePath, readText } from './files';

/** What one cloud of a `clouds.yaml` says, complete or not. */
export interface CloudEntry {
  /** Starts a sentence about it. */
  title: string;
  auth: Auth;
  method?: 'password' | 'application_credential';
  profile?: string;
  region?: string;
  interface?: z.infer<typeof interfaceSchema>;
  caFile?: string;
  certFile?: string;
  keyFile?: string;
  skipsVerification: boolean;
}

type Fields = Record<string, unknown>;

const methods = new Map<string, CloudEntry['method']>([
  ['password', 'password'],
  ['v3password', 'password'],
  ['v3applicationcredential', 'application_credential'],
]);

/** Follows openstacksdk: `secure.yaml` goes over the file, and a region's values over both. */
export function readCloudEntry(
  path: string,
  config: Pick<SignInConfig, 'cloud' | 'secureYaml' | 'region'>,
): CloudEntry {
  const file = absolutePath(path);
  const clouds = readClouds(file);
  const name = chooseCloud(file, Object.keys(clouds), config.cloud);
  const title = `The cloud "${name}" in ${file}`;
  const refuse = (cause: string): InputError =>
    new InputError(`${title} ${cause}`);

  const secureFile = config.secureYaml
    ? absolutePath(config.secureYaml)
    : [`secure${extname(file)}`, 'secure.yaml']
        .map(each => join(dirname(file), each))
        .find(existsSync);
  const cloud = merge(
    settingsOf(clouds[name]),
    settingsOf(secureFile && readClouds(secureFile)[name]),
  );
  const regions = [cloud.regions ?? []]
    .flat()
    .map(each => (typeof each === 'string' ? { name: each } : fieldsOf(each)));
  const region = config.region ?? cloud.region_name ?? regions[0]?.name;
  merge(cloud, settingsOf(regions.find(each => each.name === region)?.values), {
    region_name: region,
  });

  // The tools accept the keys of `auth` beside it too.
  const settings = { ...cloud, ...fieldsOf(cloud.auth) };
  const text = (key: string): string | undefined => {
    const value = settings[key];
    if (value === undefined || typeof value === 'string') return value;
    throw refuse(`has a value for ${key} that is not text. Put it in quotes.`);
  };
  const fileAt = (key: string): string | undefined => {
    const value = text(key);
    return value && absolutePath(value, dirname(file));
  };

  const auth = authOf(text);
  const type =
    text('auth_type')?.toLowerCase() ??
    (text('token') && !auth.password ? 'token' : undefined);
  if (type && !methods.has(type)) {
    throw refuse(
      `signs in by "${type}"${type.includes('token') ? ', and a token soon expires' : ''}. Use a password or an application credential.`,
    );
  }
  const endpoint = interfaceSchema
    .optional()
    .safeParse(
      (text('endpoint_type') ?? text('interface'))
        ?.toLowerCase()
        .replace(/url$/, ''),
    );
  if (!endpoint.success) {
    throw refuse('has an interface other than public, internal and admin.');
  }
  return {
    title,
    auth,
    method: methods.get(type ?? ''),
    profile: text('profile') ?? text('cloud'),
    region: text('region_name'),
    interface: endpoint.data,
    caFile: fileAt('cacert'),
    certFile: fileAt('cert'),
    keyFile: fileAt('key'),
    skipsVerification:
      /^(false|no|off)$/i.test(text('verify') ?? '') ||
      /^(true|yes|on)$/i.test(text('insecure') ?? ''),
  };
}

function authOf(text: (key: string) => string | undefined): Auth {
  const auth: Auth = Object.fromEntries(
    authKeys.map(key => [key, text(snakeCase(key))]),
  );
  auth.projectId ??= text('tenant_id');
  auth.projectName ??= text('tenant_name');

  const domainName = text('domain_name');
  const domainId =
    text('domain_id') ?? (domainName ? undefined : text('default_domain'));
  for (const owner of ['user', 'project'] as const) {
    if (!auth[`${owner}DomainId`] && !auth[`${owner}DomainName`]) {
      auth[`${owner}DomainId`] = domainId;
      auth[`${owner}DomainName`] = domainName;
    }
  }
  return auth;
}

function chooseCloud(file: string, names: string[], wanted?: string): string {
  if (names.length === 0) {
    throw new InputError(`The file ${file} has no clouds under "clouds:".`);
  }
  if (wanted ? names.includes(wanted) : names.length === 1) {
    return wanted ?? names[0];
  }
  throw new InputError(
    `The file ${file} has ${wanted ? `no cloud "${wanted}"` : 'several clouds'}. Set "cloud" to one of: ${names.join(', ')}.`,
  );
}

function readClouds(file: string): Fields {
  const text = readText('file', file);
  const refuse = (cause: string): InputError =>
    new InputError(`The file ${file} ${cause}`);
  if (/^\s*export OS_/m.test(text)) {
    throw refuse(
      "is an openrc script. Download the project's clouds.yaml instead.",
    );
  }
  if (text.startsWith('$ANSIBLE_VAULT') || /^sops:/m.test(text)) {
    throw refuse('is encrypted. Give Slipway a decrypted copy.');
  }

  // Every value stays text, since ids and passwords can be all digits.
  const document = parseDocument(text, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
  });
  // The parser's own messages quote the file, password and all.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    throw refuse(
      `is not valid YAML, at line ${fault.linePos?.[0].line}. Check the indentation, and put a value that starts with a symbol in quotes.`,
    );
  }
  const content = attempt((): unknown => document.toJS());
  if (isError(content)) {
    throw refuse(
      'has an alias (*) or a merge (<<) that cannot be resolved. Put a value that starts with "*" in quotes.',
    );
  }
  return fieldsOf(fieldsOf(content).clouds);
}

function fieldsOf(value: unknown): Fields {
  return isPlainObject(value) ? (value as Fields) : {};
}

/** A copy with underscores for hyphens in its keys, and without empty values. */
function settingsOf(value: unknown): Fields {
  return Object.fromEntries(
    Object.entries(fieldsOf(value))
      .filter(([, each]) => each !== null && each !== '')
      .map(([key, each]) => [
        key.replaceAll('-', '_'),
        key === 'auth' ? settingsOf(each) : each,
      ]),
  );
}
