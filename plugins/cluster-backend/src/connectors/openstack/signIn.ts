import { InputError } from '@backstage/errors';
import { attempt, isError, isUndefined, omitBy, pick } from 'lodash';
import { X509Certificate } from 'node:crypto';
import type { z } from 'zod';
import { type CloudEntry, readCloudEntry } from './cloudsYaml';
import {
  type Auth,
  authKeys,
  type interfaceSchema,
  type SignInConfig,
} from './config';
import { absolutePath, readText } from './files';

/**
 * One complete way to sign in, with no key that Keystone would not use: a name
 * has exactly one domain key, and an id has none. Holds secrets: never log it.
 */
export interface SignIn extends Auth {
  /** Ends in `/v3`. */
  authUrl: string;
  region?: string;
  interface: z.infer<typeof interfaceSchema>;
  /** PEM. Trusted in place of the system's authorities. */
  caCert?: string;
  clientCert?: string;
  clientKey?: string;
}

type Refuse = (cause: string) => InputError;

/** Reads the config's files as they are now. Calls nobody. Throws an `InputError` with the cause. */
export function loadSignIn(config: SignInConfig): SignIn {
  const entry = config.cloudsYaml
    ? readCloudEntry(config.cloudsYaml, config)
    : undefined;
  const refuse: Refuse = cause =>
    new InputError(`${entry?.title ?? 'The OpenStack sign-in'} ${cause}`);
  if (!entry && (config.cloud || config.secureYaml)) {
    throw refuse('sets "cloud" or "secureYaml", which need "cloudsYaml".');
  }

  const auth: Auth = { ...entry?.auth, ...defined(pick(config, authKeys)) };
  const caFile = config.caFile ? absolutePath(config.caFile) : entry?.caFile;
  if (entry?.skipsVerification && !caFile) {
    throw refuse(
      'turns off certificate checks, which Slipway never does. Set "caFile" to the certificate of the cloud\'s authority.',
    );
  }
  return {
    authUrl: identityUrl(auth, entry, refuse),
    ...defined({
      ...credentialsOf(auth, entry, refuse),
      region: config.region ?? entry?.region,
      caCert: caFile && readAuthority(caFile),
      clientCert:
        entry?.certFile && readText('client certificate', entry.certFile),
      clientKey: entry?.keyFile && readText('client key', entry.keyFile),
    }),
    interface: config.interface ?? entry?.interface ?? 'public',
  };
}

function defined<Fields extends object>(fields: Fields): Partial<Fields> {
  return omitBy(fields, isUndefined) as Partial<Fields>;
}

function identityUrl(
  { authUrl }: Auth,
  entry: CloudEntry | undefined,
  refuse: Refuse,
): string {
  if (!authUrl) {
    throw refuse(
      entry?.profile
        ? `takes its address from the profile "${entry.profile}", which Slipway does not look up. Add its auth_url.`
        : `has no ${entry ? 'auth_url' : '"authUrl" and no "cloudsYaml"'}.`,
    );
  }
  const url = attempt(() => new URL(authUrl));
  if (isError(url) || !/^https?:$/.test(url.protocol) || url.username) {
    throw refuse(
      'has an address that is not a URL such as https://keystone.example.com:5000/v3.',
    );
  }
  const path = url.pathname.replace(/\/+$/, '');
  if (/\/v2(\.0)?$/.test(path)) {
    throw refuse(
      'uses Identity v2, and Slipway needs v3. End its address in /v3.',
    );
  }
  return `${url.origin}${path.replace(/\/v3(\/auth\/tokens)?$/, '')}/v3`;
}

function credentialsOf(
  auth: Auth,
  entry: CloudEntry | undefined,
  refuse: Refuse,
): Auth {
  const { applicationCredentialId, applicationCredentialName } = auth;
  const { applicationCredentialSecret, password, projectId } = auth;
  const addIt = entry
    ? 'Add it there, to a secure.yaml beside that file, or to the config.'
    : 'Add it to the config.';

  const usesApplicationCredential = entry?.method
    ? entry.method === 'application_credential'
    : applicationCredentialId || applicationCredentialName;
  if (!usesApplicationCredential) {
    const user = userOf(auth, refuse);
    if (!password) throw refuse(`has no password. ${addIt}`);
    return { ...user, password, ...projectOf(auth, refuse) };
  }
  if (!applicationCredentialId && !applicationCredentialName) {
    throw refuse("has neither the application credential's id nor its name.");
  }
  if (!applicationCredentialSecret) {
    throw refuse(`lacks the application credential's secret. ${addIt}`);
  }
  return {
    ...(applicationCredentialId
      ? { applicationCredentialId }
      : { applicationCredentialName, ...userOf(auth, refuse) }),
    applicationCredentialSecret,
    projectId,
  };
}

function userOf(auth: Auth, refuse: Refuse): Auth {
  const { userId, username, userDomainId, userDomainName } = auth;
  if (userId) return { userId };
  if (!username) throw refuse('names no user and no application credential.');
  return userDomainName && !userDomainId
    ? { username, userDomainName }
    : { username, userDomainId: userDomainId ?? 'default' };
}

/** A project without a domain of its own is taken to be in its user's. */
function projectOf(auth: Auth, refuse: Refuse): Auth {
  const { projectId, projectName } = auth;
  if (projectId) return { projectId };
  if (!projectName) throw refuse('names no project.');
  const [id, name] =
    auth.projectDomainId || auth.projectDomainName
      ? [auth.projectDomainId, auth.projectDomainName]
      : [auth.userDomainId, auth.userDomainName];
  return name && !id
    ? { projectName, projectDomainName: name }
    : { projectName, projectDomainId: id ?? 'default' };
}

function readAuthority(file: string): string {
  const text = readText('certificate authority', file);
  if (isError(attempt(() => new X509Certificate(text)))) {
    throw new InputError(
      `The certificate authority ${file} holds no certificate in PEM form.`,
    );
  }
  return text;
}
