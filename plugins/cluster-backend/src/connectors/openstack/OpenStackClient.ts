import type { OpenStackConfig } from './config';
import { Glance } from './Glance';
import { endpointOf } from './keystone';
import { Neutron } from './Neutron';
import { Nova } from './Nova';
import { Session } from './Session';

interface Project {
  id: string;
  name: string;
  region?: string;
  /** The signed-in user's. */
  roles: string[];
}

/**
 * One project in one region. Every call throws `TargetUnavailableError` for a
 * fault of the cloud or the credentials, and `OpenStackApiError` for a refusal.
 */
export class OpenStackClient {
  readonly neutron: Neutron;
  readonly nova: Nova;
  readonly glance: Glance;
  readonly readOnly: boolean;
  /** The ranges that may reach SSH and the Kubernetes API on servers that Slipway makes. */
  readonly access: Pick<OpenStackConfig, 'sshFrom' | 'apiFrom'>;
  readonly #session: Session;

  /** Calls nobody. Throws an `InputError` if the config or its files cannot be used. */
  constructor(
    config: OpenStackConfig,
    { readOnly, timeoutMs = 60_000 }: { readOnly: boolean; timeoutMs?: number },
  ) {
    this.#session = new Session(config, timeoutMs);
    const options = { session: this.#session, readOnly, timeoutMs };
    this.neutron = new Neutron(options);
    this.nova = new Nova(options);
    this.glance = new Glance(options);
    this.readOnly = readOnly;
    this.access = { sshFrom: config.sshFrom, apiFrom: config.apiFrom };
  }

  get authUrl(): string {
    return this.#session.first.authUrl;
  }

  /** The cloud, the region and the project, as far as the config tells them. */
  get place(): string {
    const signIn = this.#session.first;
    const project =
      signIn.projectId ??
      signIn.projectName ??
      signIn.applicationCredentialId ??
      signIn.applicationCredentialName;
    return `${signIn.authUrl}#${signIn.region ?? ''}/${project}`;
  }

  async project(): Promise<Project> {
    const token = await this.#session.token();
    return {
      ...token.project,
      region: endpointOf(token, 'network').region,
      roles: token.roles.map(({ name }) => name),
    };
  }
}
