import { Accounts } from './Accounts';
import { Caller } from './Caller';
import { Compute } from './Compute';
import { type GoogleConfig, originOf } from './config';
import { Dns } from './Dns';
import { Iam } from './Iam';
import { Projects } from './Projects';
import { Storage } from './Storage';

/** A service project and its host. Each call signs in with the account of the project that it names. */
export class GoogleCloud {
  readonly compute: Compute;
  readonly dns: Dns;
  readonly iam: Iam;
  readonly projects: Projects;
  readonly storage: Storage;

  /** Calls nobody. Throws if a key cannot be used. */
  static connect(
    config: GoogleConfig,
    { readOnly }: { readOnly: boolean },
  ): GoogleCloud {
    return new GoogleCloud(new Caller(config, new Accounts(config), readOnly));
  }

  private constructor(private readonly caller: Caller) {
    this.compute = new Compute(caller);
    this.dns = new Dns(caller);
    this.iam = new Iam(caller);
    this.projects = new Projects(caller);
    this.storage = new Storage(caller);
  }

  /** The same for two targets that name one service project. */
  get place(): string {
    const { config } = this.caller;
    return `${originOf(config, 'compute')}/projects/${config.serviceProject}`;
  }

  /** Who signs in to the project, for messages. */
  accountIn(project: string): string {
    const key = this.caller.accounts.keyFor(project);
    return key?.client_email ?? "The portal's own account";
  }

  /** The same cloud, whose calls, waits and retries all end when `signal` aborts. */
  until(signal: AbortSignal): GoogleCloud {
    const { config, accounts, readOnly } = this.caller;
    return new GoogleCloud(new Caller(config, accounts, readOnly, signal));
  }
}
