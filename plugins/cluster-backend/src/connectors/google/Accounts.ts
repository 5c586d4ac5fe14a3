import type { GoogleAuth, JWT } from 'googleapis-common';
import { TargetUnavailableError } from '../TargetUnavailableError';
import type { GoogleConfig } from './config';
import { type Key, readKey } from './key';
import { libraries } from './libraries';

const scopes = ['https://www.googleapis.com/auth/cloud-platform'];
const signInTimeoutMs = 30_000;

/** Who signs in to which project. Keys are read at each use, since they rotate. */
export class Accounts {
  readonly #clients = new Map<string, { pem?: string; client: Client }>();

  /** Throws if a key cannot be used. */
  constructor(private readonly config: GoogleConfig) {
    for (const file of [config.keyFile, config.hostKeyFile]) {
      if (file) readKey(file);
    }
  }

  /** Nothing, where the config asks for ambient credentials. */
  keyFor(project: string): Key | undefined {
    const file = this.#fileFor(project);
    try {
      return file ? readKey(file) : undefined;
    } catch (failure) {
      throw new TargetUnavailableError((failure as Error).message, {
        needsOperator: true,
      });
    }
  }

  /** It keeps its token until that is about to expire. */
  clientFor(project: string): Client {
    const file = this.#fileFor(project) ?? '';
    const key = this.keyFor(project);
    const known = this.#clients.get(file);
    if (known && known.pem === key?.private_key) return known.client;

    const client = key
      ? clientOf(key)
      : new (libraries.common().GoogleAuth)({ scopes });
    this.#clients.set(file, { pem: key?.private_key, client });
    return client;
  }

  #fileFor(project: string): string | undefined {
    const { hostProject, hostKeyFile, keyFile } = this.config;
    return (project === hostProject && hostKeyFile) || keyFile;
  }
}

type Client = JWT | GoogleAuth;

/** Unlike `GoogleAuth`, a `JWT` never looks for a metadata server or a project. */
function clientOf(key: Key): JWT {
  const library = libraries.common();
  const transporter = new library.Gaxios({ fetchImplementation: fetch });
  // The library ignores the key's own token address, and retries on its own.
  transporter.interceptors.request.add({
    resolved: async request => ({
      ...request,
      url: new URL(key.token_uri),
      redirect: 'manual',
      retryConfig: undefined,
      signal: AbortSignal.timeout(signInTimeoutMs),
    }),
  });
  return new library.JWT({
    email: key.client_email,
    key: key.private_key,
    keyId: key.private_key_id,
    scopes,
    transporter,
  });
}
