import { ResponseError } from '@backstage/errors';
import { ClusterClient, type ClusterClientOptions } from './ClusterClient';

/** As much of a backend's services as it takes to call the API. */
export interface CallerServices<Credentials> {
  discovery: ClusterClientOptions['discoveryApi'];
  auth: {
    getPluginRequestToken(options: {
      onBehalfOf: Credentials;
      targetPluginId: string;
    }): Promise<{ token: string }>;
  };
}

/** Calls on somebody's behalf, and so never has more rights than they do. */
export function clientFor<Credentials>(
  onBehalfOf: Credentials,
  { auth, discovery }: CallerServices<NoInfer<Credentials>>,
): ClusterClient {
  return new ClusterClient({
    discoveryApi: discovery,
    getToken: () =>
      auth.getPluginRequestToken({ onBehalfOf, targetPluginId: 'cluster' }),
  });
}

/** The backend's own words, where a `ResponseError` gives only the status. */
export function unwrap(error: unknown): unknown {
  return error instanceof ResponseError ? error.cause : error;
}

/** One call, which fails with the backend's own words. */
export function callAs<Credentials, Answer>(
  credentials: Credentials,
  services: CallerServices<NoInfer<Credentials>>,
  call: (client: ClusterClient) => Promise<Answer>,
): Promise<Answer> {
  return call(clientFor(credentials, services)).catch(error => {
    throw unwrap(error);
  });
}
