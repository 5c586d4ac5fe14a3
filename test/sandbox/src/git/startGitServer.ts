import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { loadCredentials } from '../kubernetes/credentials';
import { DataFolder } from '../kubernetes/DataFolder';
import { HostedRepository, type RepositorySeed } from './HostedRepository';
import { serveBackend } from './serveBackend';

export interface GitServerOptions {
  /** By name. One that the data folder already holds is not seeded again. */
  repositories?: Record<string, RepositorySeed>;
  /** Keeps the repositories and the port. Without it, they last until `stop`. */
  dataDir?: string;
  port?: number;
  username?: string;
  password?: string;
  /** Serves HTTPS, with a CA of its own. */
  tls?: boolean;
}

export interface GitFaults {
  /** Cuts every connection. */
  down?: boolean;
  /** Answers every call with this, such as 503 or 301. */
  status?: number;
  /** The account may fetch, and not push. */
  readOnly?: boolean;
  /** Takes each push, and cuts the connection before the answer. */
  losePushAnswers?: boolean;
}

export interface GitServer {
  url: string;
  /** In PEM, with `tls`. */
  ca?: string;
  /** With a seed, makes it unless it is there. */
  repository(name: string, seed?: RepositorySeed): HostedRepository;
  /** A target's `git` block for that repository. */
  configOf(name: string): {
    url: string;
    branch: string;
    username: string;
    password: string;
  };
  /** Replaces the previous faults. */
  setFaults(faults: GitFaults): void;
  stop(): Promise<void>;
}

/** Real Git over HTTP on loopback. Its sign-in, branch protection and `refs/for/` are stand-ins. */
export async function startGitServer(
  options: GitServerOptions = {},
): Promise<GitServer> {
  const { dataDir, username = 'slipway', password = 'sandbox-git' } = options;
  const root = resolve(dataDir ?? mkdtempSync(join(tmpdir(), 'slipway-git-')));
  const state = new DataFolder(root);
  const repositories = new Map<string, HostedRepository>();
  const authorization = `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
  let faults: GitFaults = {};

  function repository(name: string, seed?: RepositorySeed): HostedRepository {
    const hosted =
      repositories.get(name) ??
      (seed && new HostedRepository(join(root, `${name}.git`), seed));
    if (!hosted) throw new Error(`There is no repository ${name}.`);
    repositories.set(name, hosted);
    return hosted;
  }

  const listener: RequestListener = (request, response) => {
    const isPush = request.url?.endsWith('git-receive-pack');
    if (faults.down) {
      response.destroy();
    } else if (faults.status) {
      response.writeHead(faults.status, { location: '/moved' }).end();
    } else if (request.headers.authorization !== authorization) {
      response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    } else if (isPush && faults.readOnly) {
      response.writeHead(403).end();
    } else {
      const isLost =
        isPush && request.method === 'POST' && faults.losePushAnswers;
      serveBackend(root, request).then(
        ({ status, headers, body }) =>
          isLost
            ? response.destroy()
            : response.writeHead(status, headers).end(body),
        () => response.destroy(),
      );
    }
  };

  for (const [name, seed] of Object.entries(options.repositories ?? {})) {
    repository(name, seed);
  }
  const tls = options.tls ? await loadCredentials(state) : undefined;
  const server = tls
    ? createTlsServer({ cert: tls.cert, key: tls.key }, listener)
    : createServer(listener);
  server.listen(options.port ?? state.read<number>('port') ?? 0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  state.write('port', port);
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${port}`;

  return {
    url,
    ca: tls?.ca,
    repository,
    configOf: name => ({
      url: `${url}/${name}.git`,
      branch: repository(name).branch,
      username,
      password,
    }),
    setFaults: next => {
      faults = next;
    },
    async stop(): Promise<void> {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
      if (!dataDir) rmSync(root, { recursive: true, force: true });
    },
  };
}
