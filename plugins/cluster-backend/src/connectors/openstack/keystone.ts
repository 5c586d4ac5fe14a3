import type { JsonObject } from '@backstage/types';
import { uniq } from 'lodash';
import { z } from 'zod';
import { TargetUnavailableError } from '../TargetUnavailableError';
import { parseReply, send } from './send';
import type { SignIn } from './signIn';

const timeSchema = z
  .string()
  .transform(text => Date.parse(text))
  .pipe(z.number());

const tokenSchema = z.object({
  issued_at: timeSchema.optional(),
  expires_at: timeSchema,
  project: z.object({ id: z.string(), name: z.string() }),
  roles: z.array(z.object({ name: z.string() })).default([]),
  catalog: z
    .array(
      z.object({
        type: z.string(),
        endpoints: z.array(
          z.object({
            interface: z.string(),
            region_id: z.string().nullish(),
            region: z.string().nullish(),
            url: z.string(),
          }),
        ),
      }),
    )
    .default([]),
});

export interface Token extends z.infer<typeof tokenSchema> {
  value: string;
  /** By this host's clock, which need not agree with Keystone's. */
  renewAt: number;
  signIn: SignIn;
}

const usedShareOfLife = 0.9;

export async function issueToken(
  signIn: SignIn,
  timeoutMs: number,
): Promise<Token> {
  const askedAt = Date.now();
  const reply = await send({
    service: 'Keystone',
    method: 'POST',
    url: new URL(`${signIn.authUrl}/auth/tokens`),
    body: { auth: authOf(signIn) },
    tls: signIn,
    timeoutMs,
  });
  // Keystone's own words are left out: they can quote what it was sent.
  if (reply.code >= 400) {
    throw new TargetUnavailableError(
      reply.code === 404 && !signIn.applicationCredentialSecret
        ? `${signIn.authUrl} is not the address of Keystone v3: it answered 404.`
        : `${reply.from} refused the credentials (${reply.code}). ${adviceFor(signIn)}`,
      { needsOperator: true },
    );
  }
  const { token } = parseReply(reply, z.object({ token: tokenSchema }));
  const lifeMs = token.expires_at - (token.issued_at ?? askedAt);
  return {
    ...token,
    value: String(reply.headers['x-subject-token']),
    renewAt: askedAt + lifeMs * usedShareOfLife,
    signIn,
  };
}

function adviceFor(signIn: SignIn): string {
  if (signIn.applicationCredentialSecret) {
    return 'The application credential may have expired or been deleted.';
  }
  const user =
    signIn.userId ??
    `${signIn.username} of the domain ${signIn.userDomainName ?? signIn.userDomainId}`;
  return `Check the password, and that the user ${user} has a role in the project ${signIn.projectId ?? signIn.projectName}.`;
}

function authOf(signIn: SignIn): JsonObject {
  const user = signIn.userId
    ? { id: signIn.userId }
    : {
        name: signIn.username,
        domain: { id: signIn.userDomainId, name: signIn.userDomainName },
      };
  const secret = signIn.applicationCredentialSecret;
  if (secret) {
    // It has its project already, and Keystone refuses a scope with it.
    return {
      identity: {
        methods: ['application_credential'],
        application_credential: signIn.applicationCredentialId
          ? { id: signIn.applicationCredentialId, secret }
          : { name: signIn.applicationCredentialName, user, secret },
      },
    };
  }
  const { projectId, projectName, projectDomainId, projectDomainName } = signIn;
  return {
    identity: {
      methods: ['password'],
      password: { user: { ...user, password: signIn.password } },
    },
    scope: {
      project: projectId
        ? { id: projectId }
        : {
            name: projectName,
            domain: { id: projectDomainId, name: projectDomainName },
          },
    },
  };
}

/** A service's address for the sign-in's region and interface, without a final slash. */
export function endpointOf(
  { catalog, signIn }: Token,
  type: string,
): { url: string; region?: string } {
  const refuse = (cause: string): TargetUnavailableError =>
    new TargetUnavailableError(`The catalog of ${signIn.authUrl} ${cause}`, {
      needsOperator: true,
    });
  const all = catalog
    .filter(service => service.type === type)
    .flatMap(service => service.endpoints)
    .map(each => ({
      ...each,
      region: each.region_id ?? each.region ?? undefined,
    }));
  if (all.length === 0) throw refuse(`has no ${type} service.`);

  const inRegion = all.filter(
    ({ region }) => !signIn.region || region === signIn.region,
  );
  const setRegion = `Set "region" to one of: ${uniq(all.map(each => each.region)).join(', ')}.`;
  if (inRegion.length === 0) {
    throw refuse(`has no ${type} service in ${signIn.region}. ${setRegion}`);
  }
  const matches = inRegion.filter(each => each.interface === signIn.interface);
  if (matches.length === 0) {
    throw refuse(
      `has no ${signIn.interface} address for ${type}. Set "interface" to one of: ${uniq(inRegion.map(each => each.interface)).join(', ')}.`,
    );
  }
  const [{ url, region }] = matches;
  if (matches.some(each => each.region !== region)) {
    throw refuse(`has ${type} in several regions. ${setRegion}`);
  }
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw refuse(`has an address for ${type} that is not a URL.`);
  }
  return { url: url.replace(/\/+$/, ''), region };
}
