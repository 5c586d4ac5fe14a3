import type {
  AuthService,
  BackstageCredentials,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import { ResponseError } from '@backstage/errors';
import { ClusterClient } from '@slipway/plugin-cluster-common';

export interface ActionServices {
  auth: AuthService;
  discovery: DiscoveryService;
}

/** Calls as whoever started the task, so an action never has more rights than they do. */
export function clientFor(
  initiator: BackstageCredentials,
  { auth, discovery }: ActionServices,
): ClusterClient {
  return new ClusterClient({
    discoveryApi: discovery,
    getToken: () =>
      auth.getPluginRequestToken({
        onBehalfOf: initiator,
        targetPluginId: 'cluster',
      }),
  });
}

/** The backend's own words, where a `ResponseError` gives only the status. */
export function unwrap(error: unknown): unknown {
  return error instanceof ResponseError ? error.cause : error;
}
