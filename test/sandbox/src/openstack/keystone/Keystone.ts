import { randomBytes } from 'node:crypto';
import express, { Router } from 'express';
import {
  answerErrors,
  keystoneError,
  originOf,
  Refusal,
  unauthorized,
  type Caller,
} from '../http';
import { catalogPaths, region } from '../seed';
import { authenticate, type Grant } from './authenticate';
import { domain, idOf, projectOf } from './directory';

interface Token extends Grant {
  issuedAt: number;
  expiresAt: number;
}

function catalogAt(origin: string): object[] {
  return Object.entries(catalogPaths).map(([type, { name, path }]) => ({
    id: idOf(type),
    type,
    name,
    endpoints: ['public', 'internal'].map(kind => ({
      id: idOf(`${type} ${kind}`),
      interface: kind,
      region,
      region_id: region,
      url: `${origin}${path}`,
    })),
  }));
}

function timeOf(time: number): string {
  return new Date(time).toISOString().replace('Z', '000Z');
}

function describe(token: Token, origin: string): object {
  const { user, method, scoped } = token;
  const role = user.username === 'admin' ? 'admin' : 'member';
  return {
    token: {
      methods: [method],
      user: { id: user.id, name: user.username, domain },
      issued_at: timeOf(token.issuedAt),
      expires_at: timeOf(token.expiresAt),
      ...(scoped && {
        project: { ...projectOf(user), domain },
        roles: [{ id: idOf(role), name: role }],
        catalog: catalogAt(origin),
      }),
    },
  };
}

function versionAt(origin: string): object {
  return {
    id: 'v3.14',
    status: 'stable',
    links: [{ rel: 'self', href: `${origin}${catalogPaths.identity.path}/` }],
  };
}

/** Identity v3. Tokens are kept in memory, so a restart makes clients sign in again. */
export class Keystone {
  private readonly tokens = new Map<string, Token>();
  private readonly tokenMs: number;

  constructor(tokenMs: number) {
    this.tokenMs = tokenMs;
  }

  async validate(text: string): Promise<Caller | undefined> {
    const token = this.find(text);
    if (!token?.scoped) return undefined;
    return {
      userId: token.user.id,
      projectId: projectOf(token.user).id,
      isAdmin: token.user.username === 'admin',
    };
  }

  expireTokens(): void {
    this.tokens.clear();
  }

  router(): Router {
    return Router()
      .get('/', (request, response) => {
        const values = [versionAt(originOf(request))];
        response.status(300).json({ versions: { values } });
      })
      .get('/v3', (request, response) => {
        response.json({ version: versionAt(originOf(request)) });
      })
      .post('/v3/auth/tokens', express.json(), (request, response) => {
        const issuedAt = Date.now();
        const expiresAt = issuedAt + this.tokenMs;
        const token = { ...authenticate(request.body), issuedAt, expiresAt };
        const text = `gAAAAA${randomBytes(96).toString('base64url')}`;
        this.tokens.set(text, token);
        response
          .status(201)
          .set('X-Subject-Token', text)
          .json(describe(token, originOf(request)));
      })
      .get('/v3/auth/tokens', (request, response) => {
        if (!this.find(request.get('X-Auth-Token'))) throw unauthorized;
        const token = this.find(request.get('X-Subject-Token'));
        if (!token) throw new Refusal(404, 'Failed to validate token');
        response.json(describe(token, originOf(request)));
      })
      .use(answerErrors(keystoneError));
  }

  private find(text: string = ''): Token | undefined {
    const token = this.tokens.get(text);
    return token && token.expiresAt > Date.now() ? token : undefined;
  }
}
