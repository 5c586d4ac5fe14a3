import { InputError } from '@backstage/errors';
import { attempt, isError } from 'lodash';
import { createSecureContext } from 'node:tls';
import { parse, stringify, YAMLParseError } from 'yaml';
import { z } from 'zod';
import type { Endpoint } from '../../../connectors/kubernetes/UntrustedApi';
import { isServerAllowed } from '../allowedServers';

/** `'any'` is for a kubeconfig that the provider's own tool wrote. */
export type AllowedServers = string[] | 'any';

/** Room for some forty contexts with certificates. */
const maxLength = 256 * 1024;

const fieldsSchema = z.record(z.string(), z.unknown()).nullish();
const nameSchema = z.coerce.string();
const textSchema = z.string().nullish();

const fileSchema = z.object({
  'current-context': nameSchema.nullish(),
  contexts: z
    .array(
      z.object({
        name: nameSchema,
        context: z.object({ cluster: nameSchema, user: nameSchema.nullish() }),
      }),
    )
    .min(1),
  clusters: z.array(z.object({ name: nameSchema, cluster: fieldsSchema })),
  users: z.array(z.object({ name: nameSchema, user: fieldsSchema })).nullish(),
});

const clusterSchema = z.object({
  server: z.string().trim(),
  'certificate-authority-data': textSchema,
  'tls-server-name': textSchema,
  'insecure-skip-tls-verify': z.boolean().nullish(),
});

const userSchema = z.object({
  token: z
    .string()
    .trim()
    .regex(/^[!-~]*$/)
    .nullish(),
  username: textSchema,
  password: textSchema,
  'client-certificate-data': textSchema,
  'client-key-data': textSchema,
});

interface Context {
  cluster: z.infer<typeof clusterSchema>;
  user: z.infer<typeof userSchema>;
}

const embed =
  'names a file. Embed it with "kubectl config view --minify --flatten"';
const useToken = "Use a service account's token or a client certificate";

const refusedKeys = Object.entries({
  exec: `would run a program on the portal's host. ${useToken}`,
  'auth-provider': `signs in through a plugin. ${useToken}`,
  'certificate-authority': embed,
  'client-certificate': embed,
  'client-key': embed,
  tokenFile: 'names a file. Put the token itself in "token"',
  'token-file': 'names a file. Put the token itself in "token"',
  'proxy-url': 'would send calls to another address. Remove it',
  as: `acts as somebody else. ${useToken}`,
});

function refuse(cause: string): InputError {
  return new InputError(`The kubeconfig ${cause}.`);
}

/**
 * Checks an owner's kubeconfig, and gives one that holds only the current
 * context. Calls nobody. Refuses with an `InputError` that quotes no secret.
 */
export function acceptKubeconfig(
  text: string,
  allowedServers: string[],
): { kubeconfig: string; server: string } {
  const context = currentContextOf(text);
  const { server } = toEndpoint(context, allowedServers);
  const name = 'attached';
  const kubeconfig = stringify(
    {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': name,
      contexts: [{ name, context: { cluster: name, user: name } }],
      clusters: [{ name, cluster: { ...context.cluster, server } }],
      users: [{ name, user: context.user }],
    },
    { version: '1.1', lineWidth: 0 },
  );
  return { kubeconfig, server };
}

export function endpointOf(text: string, allowed: AllowedServers): Endpoint {
  return toEndpoint(currentContextOf(text), allowed);
}

function parseFile(text: string): z.infer<typeof fileSchema> {
  if (text.length > maxLength) {
    throw refuse(
      `is larger than ${maxLength / 1024} KiB. Cut it down with "kubectl config view --minify --flatten"`,
    );
  }
  // The parser's own message quotes the lines around the fault, token and all.
  const tree = attempt(() => parse(text, { logLevel: 'error', merge: true }));
  if (isError(tree)) {
    const line = tree instanceof YAMLParseError && tree.linePos?.[0].line;
    throw refuse(`is not valid YAML${line ? `, at line ${line}` : ''}`);
  }
  const file = fileSchema.safeParse(tree).data;
  if (!file)
    throw refuse(
      'needs "clusters" and "contexts". Check that it is the right file',
    );
  return file;
}

function currentContextOf(text: string): Context {
  const file = parseFile(text);
  const { contexts, clusters, users } = file;
  const current =
    file['current-context'] || (contexts.length === 1 && contexts[0].name);
  if (!current) {
    throw refuse(
      'has several contexts and no "current-context". Choose one with "kubectl config use-context"',
    );
  }
  const { context } = only(contexts, 'context', current);
  const { cluster } = only(clusters, 'cluster', context.cluster);
  const user = context.user ? only(users ?? [], 'user', context.user).user : {};
  for (const [key, cause] of refusedKeys) {
    if (cluster?.[key] || user?.[key]) {
      throw refuse(`has "${key}", which ${cause}`);
    }
  }
  return {
    cluster: parseFields(clusterSchema, cluster),
    user: parseFields(userSchema, user),
  };
}

function only<Entry extends { name: string }>(
  entries: Entry[],
  kind: string,
  name: string,
): Entry {
  const found = entries.filter(entry => entry.name === name);
  if (found.length === 1) return found[0];
  const count = found.length === 0 ? 'no' : 'more than one';
  throw refuse(`has ${count} ${kind} named "${name}"`);
}

function parseFields<Fields>(
  schema: z.ZodType<Fields>,
  fields: unknown,
): Fields {
  const result = schema.safeParse(fields ?? {});
  if (result.success) return result.data;
  throw refuse(`has no usable "${result.error.issues[0].path.join('.')}"`);
}

function toEndpoint(context: Context, allowed: AllowedServers): Endpoint {
  const { cluster, user } = context;
  const server = checkServer(cluster.server, allowed);
  if (
    Object.values(user).some(value => /^REDACTED$|OMITTED$/.test(`${value}`))
  ) {
    throw refuse(
      'has its credentials blanked out. Export it with "kubectl config view --minify --flatten"',
    );
  }
  const decode = (data?: string | null): Buffer | undefined =>
    data ? Buffer.from(data, 'base64') : undefined;
  const ca = decode(cluster['certificate-authority-data']);
  const cert = decode(user['client-certificate-data']);
  const key = decode(user['client-key-data']);
  if (ca && !ca.includes('-----BEGIN CERTIFICATE-----')) {
    throw refuse('has no usable "certificate-authority-data"');
  }
  if (
    !cert !== !key ||
    (cert && isError(attempt(createSecureContext, { cert, key })))
  ) {
    throw refuse('has a client certificate and key that are not a pair');
  }
  const authorization = authorizationOf(user);
  if (!authorization && !cert) throw refuse(`has no credentials. ${useToken}`);
  return {
    server,
    authorization,
    tls: {
      ca,
      cert,
      key,
      servername: cluster['tls-server-name'] || undefined,
      rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
    },
  };
}

function authorizationOf(user: Context['user']): string | undefined {
  if (user.token) return `Bearer ${user.token}`;
  if (!user.username || !user.password) return undefined;
  return `Basic ${Buffer.from(`${user.username}:${user.password}`).toString('base64')}`;
}

function checkServer(server: string, allowed: AllowedServers): string {
  const url = URL.parse(server);
  if (url?.protocol !== 'https:') {
    throw refuse('has a server address that is not an https:// URL');
  }
  if (url.username || url.password || /[?#]/.test(server)) {
    throw refuse('has a server address with a user, a query or a fragment');
  }
  if (allowed !== 'any' && !isServerAllowed(url.hostname, allowed)) {
    throw refuse(
      `names the server ${url.hostname}, which this target does not allow. The platform team can add it to the target's "allow.servers"`,
    );
  }
  return url.origin + url.pathname.replace(/\/$/, '');
}
