import { randomUUID } from 'node:crypto';
import { memoize } from 'lodash';
import { ownAgent, type Caller, type Validate } from '../http';
import { passwords, projectName, region } from '../seed';
import { Session, type Login } from '../Session';
import type { Access, OpenStack, User } from '../types';

interface Validated {
  user: { id: string };
  project?: { id: string };
  expires_at: string;
}

/** Asks Keystone once for each token, as the middleware of real services does. */
export function validateAt(authUrl: string): Validate {
  const read = memoize(async (token: string) => {
    const response = await fetch(`${authUrl}/auth/tokens?nocatalog`, {
      headers: {
        'User-Agent': ownAgent,
        'X-Auth-Token': token,
        'X-Subject-Token': token,
      },
    });
    return ((await response.json()) as { token?: Validated }).token;
  });
  return async (token): Promise<Caller | undefined> => {
    const found = await read(token);
    if (!found?.project || Date.parse(found.expires_at) < Date.now())
      return undefined;
    return {
      userId: found.user.id,
      projectId: found.project.id,
      isAdmin: false,
    };
  };
}

/** What an operator does in a real Keystone. */
export class KeystoneAdmin {
  private readonly session: Session;
  private readonly authUrl: string;

  constructor(login: Login) {
    this.session = new Session(login);
    this.authUrl = login.authUrl;
  }

  /** Makes `url` the only address of a type of service. */
  async register(type: string, url: string): Promise<void> {
    const service = await this.ensure('service', { name: type }, { type });
    const where = { service_id: service, interface: 'public' };
    const id = await this.ensure('endpoint', where, { region_id: region, url });
    await this.call('PATCH', `endpoints/${id}`, { endpoint: { url } });
  }

  async addProject(): Promise<OpenStack['project']> {
    const name = `${projectName}-${randomUUID().slice(0, 8)}`;
    return { id: await this.ensure('project', { name }), name };
  }

  async addMember(
    projectId: string,
    username: keyof typeof passwords,
  ): Promise<User> {
    const password = passwords[username];
    const id = await this.ensure('user', { name: username }, { password });
    const role = await this.ensure('role', { name: 'member' });
    await this.call('PUT', `projects/${projectId}/users/${id}/roles/${role}`);
    return { id, username, password };
  }

  /** Only its user can make one. */
  async addApplicationCredential(
    access: Access & User,
  ): Promise<OpenStack['applicationCredential']> {
    const answer = await new Session(access).call<{
      application_credential: OpenStack['applicationCredential'];
    }>(
      'identity',
      'POST',
      `${this.authUrl}/users/${access.id}/application_credentials`,
      { application_credential: { name: access.projectId } },
    );
    const { id, secret } = answer.application_credential;
    return { id, secret };
  }

  private async ensure(
    kind: string,
    identity: Record<string, string>,
    fields: object = {},
  ): Promise<string> {
    const listed = await this.call<Record<string, { id: string }[]>>(
      'GET',
      `${kind}s?${new URLSearchParams(identity)}`,
    );
    const [found] = listed[`${kind}s`];
    if (found) return found.id;
    const made = await this.call<Record<string, { id: string }>>(
      'POST',
      `${kind}s`,
      { [kind]: { ...identity, ...fields } },
    );
    return made[kind].id;
  }

  private call<Body>(
    method: string,
    path: string,
    body?: object,
  ): Promise<Body> {
    return this.session.call(
      'identity',
      method,
      `${this.authUrl}/${path}`,
      body,
    );
  }
}
