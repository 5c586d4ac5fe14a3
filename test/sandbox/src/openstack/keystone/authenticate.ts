import { z } from 'zod';
import { Refusal, unauthorized } from '../http';
import type { User } from '../types';
import { applicationCredential, domain, projectOf, users } from './directory';

export interface Grant {
  user: User;
  method: string;
  scoped: boolean;
}

const idOrName = z.object({ id: z.string(), name: z.string() }).partial();
const reference = idOrName.extend({ domain: idOrName.optional() });
type Reference = z.infer<typeof reference>;

const requestSchema = z.object({
  auth: z.object({
    identity: z.object({
      methods: z.array(z.string()).min(1),
      password: z
        .object({ user: reference.extend({ password: z.string() }) })
        .optional(),
      application_credential: idOrName
        .extend({ secret: z.string(), user: reference.optional() })
        .optional(),
    }),
    scope: z.object({ project: reference.optional() }).optional(),
  }),
});

function missing(attribute: string, target: string): Refusal {
  return new Refusal(
    400,
    `Expecting to find ${attribute} in ${target}. The server could not comply with the request since it is either malformed or otherwise incorrect. The client is assumed to be in error.`,
  );
}

function refersTo(
  given: Reference,
  kind: string,
  { id, name }: { id: string; name: string },
): boolean {
  if (given.id) return given.id === id;
  if (!given.name) throw missing('id or name', kind);
  if (!given.domain) throw missing('domain', kind);
  const inDomain = given.domain.id
    ? given.domain.id === domain.id
    : given.domain.name === domain.name;
  return inDomain && given.name === name;
}

function findUser(given: Reference): User | undefined {
  return users.find(({ id, username: name }) =>
    refersTo(given, 'user', { id, name }),
  );
}

/** Checks the body of a request for a token. Keystone does not say which part was wrong. */
export function authenticate(body: unknown): Grant {
  const { identity, scope } = requestSchema.parse(body).auth;
  const [method] = identity.methods;

  if (method === 'application_credential') {
    const given = identity.application_credential;
    if (!given) throw missing(method, 'identity');
    if (!given.id && !given.user) throw missing('user', method);
    const { id, name, secret, user } = applicationCredential;
    const found = given.id
      ? given.id === id
      : given.name === name && findUser(given.user ?? {})?.id === user.id;
    if (!found && given.id)
      throw new Refusal(
        404,
        `Could not find Application Credential: ${given.id}.`,
      );
    if (!found || given.secret !== secret) throw unauthorized;
    if (scope)
      throw new Refusal(
        401,
        'Error authenticating with application credential: Application credentials cannot request a scope.',
      );
    return { user, method, scoped: true };
  }

  if (method !== 'password')
    throw new Refusal(
      401,
      'Attempted to authenticate with an unsupported method.',
    );
  if (!identity.password) throw missing(method, 'identity');
  const user = findUser(identity.password.user);
  if (user?.password !== identity.password.user.password) throw unauthorized;
  if (scope && !refersTo(scope.project ?? {}, 'project', projectOf(user)))
    throw unauthorized;
  return { user, method, scoped: Boolean(scope) };
}
