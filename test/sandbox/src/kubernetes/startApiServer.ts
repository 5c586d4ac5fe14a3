import { createServer } from 'node:https';
import { listenOnLoopback } from '../loopback';
import {
  apiService,
  type ApiService,
  type ApiServiceOptions,
} from './apiService';
import { userOf, type Credentials } from './credentials';

export type { ServerFaults } from './apiService';

export interface ApiServer extends Omit<ApiService, 'app'> {
  url: string;
  stop(): Promise<void>;
}

interface Options extends Omit<ApiServiceOptions, 'authenticate'> {
  /** A free one is used if this is absent or taken. */
  preferredPort?: number;
  credentials: Credentials;
}

/** A Kubernetes API server for the given resources, over HTTPS on loopback. */
export async function startApiServer(options: Options): Promise<ApiServer> {
  const { credentials } = options;
  const { app, ...controls } = apiService({
    ...options,
    authenticate: request => userOf(credentials, request.get('Authorization')),
  });
  const { port, stop } = await listenOnLoopback(
    createServer({ key: credentials.key, cert: credentials.cert }, app),
    options.preferredPort,
  );
  return { url: `https://127.0.0.1:${port}`, ...controls, stop };
}
