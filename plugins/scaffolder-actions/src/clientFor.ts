import type {
  AuthService,
  BackstageCredentials,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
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
