import { ownAgent } from './http';
import type { Access, Service } from './types';

/** An administrator's project is known by its name alone. */
export type Login =
  Access | (Omit<Access, 'projectId'> & { projectName: string });

interface SignIn {
  token: string;
  catalog: { type: string; endpoints: { interface: string; url: string }[] }[];
}

interface Page {
  [collection: string]: unknown;
}

const headers = {
  'User-Agent': ownAgent,
  'Content-Type': 'application/json',
  // A kept connection may have been closed by a restart, and nothing here retries.
  Connection: 'close',
};

class CallError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function ignoreMissing(error: unknown): undefined {
  if (error instanceof CallError && error.status === 404) return undefined;
  throw error;
}

/** How stand-ins call OpenStack, whether its services are stand-ins or real. */
export class Session {
  private readonly login: Login;
  private signedIn?: SignIn;

  constructor(login: Login) {
    this.login = login;
  }

  /** `path` follows the service's URL in the catalog, unless it is a whole URL. */
  async call<Body>(
    service: Service,
    method: string,
    path: string,
    body?: object,
  ): Promise<Body> {
    const send = async (): Promise<Response> => {
      this.signedIn ??= await this.signIn();
      const base = this.signedIn.catalog
        .find(({ type }) => type === service)
        ?.endpoints.find(endpoint => endpoint.interface === 'public')?.url;
      return fetch(path.startsWith('/') ? `${base}${path}` : path, {
        method,
        headers: {
          ...headers,
          'OpenStack-API-Version': 'compute 2.52',
          'X-Auth-Token': this.signedIn.token,
        },
        body: body && JSON.stringify(body),
      });
    };
    let response = await send();
    if (response.status === 401) {
      this.signedIn = undefined;
      response = await send();
    }
    const text = await response.text();
    if (!response.ok)
      throw new CallError(response.status, `${method} ${path}: ${text}`);
    return text ? JSON.parse(text) : (undefined as Body);
  }

  async list<Item>(
    service: Service,
    path: string,
    collection: string,
  ): Promise<Item[]> {
    const page = await this.call<Page>(service, 'GET', path);
    const links = page[`${collection}_links`] as
      { rel: string; href: string }[] | undefined;
    const next = links?.find(({ rel }) => rel === 'next');
    return [
      ...(page[collection] as Item[]),
      ...(next ? await this.list<Item>(service, next.href, collection) : []),
    ];
  }

  private async signIn(): Promise<SignIn> {
    const { login } = this;
    const domain = { id: 'default' };
    const user = { name: login.username, password: login.password, domain };
    const project =
      'projectId' in login
        ? { id: login.projectId }
        : { name: login.projectName, domain };
    const response = await fetch(`${login.authUrl}/auth/tokens`, {
      method: 'POST',
      headers,
      body: JSON.stringify({
        auth: {
          identity: { methods: ['password'], password: { user } },
          scope: { project },
        },
      }),
    });
    const token = response.headers.get('X-Subject-Token');
    if (!token) throw new CallError(response.status, await response.text());
    const body = (await response.json()) as { token: SignIn };
    return { token, catalog: body.token.catalog };
  }
}
