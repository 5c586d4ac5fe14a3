import { createBackend } from '@backstage/backend-defaults';
import { rootHttpRouterServiceFactory } from '@backstage/backend-defaults/rootHttpRouter';
import {
  createServiceFactory,
  type ServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { scaffolderServiceRef } from '@backstage/plugin-scaffolder-node';
import { ClusterClient } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { clusterPlugin } from '../plugin';
import { testKeys } from './keys';

/** One backend on loopback, with the given mocks for its neighbours. */
export async function startReplica(options: {
  knex: Knex;
  cluster: object;
  catalog: object;
  scaffolder: object;
  notifications: object;
  /** Services to use in place of Backstage's defaults. */
  services?: ServiceFactory[];
}) {
  const providing = (service: any, instance: object) =>
    createServiceFactory({ service, deps: {}, factory: () => instance });
  const logger = mockServices.logger.mock();
  const events = mockServices.events.mock({ publish: async () => {} });
  let server: Server;
  // Not startTestBackend, which listens on every interface.
  const backend = createBackend();
  [
    clusterPlugin,
    mockServices.rootConfig.factory({
      data: {
        app: { baseUrl: 'https://portal.example' },
        backend: { listen: { host: '127.0.0.1', port: 0 } },
        cluster: { keys: testKeys, ...options.cluster },
      },
    }),
    rootHttpRouterServiceFactory({
      configure(context) {
        server = context.server;
        context.applyDefaults();
      },
    }),
    mockServices.discovery.factory(),
    mockServices.database.factory({ knex: options.knex }),
    mockServices.auth.factory(),
    mockServices.httpAuth.factory(),
    mockServices.rootLogger.factory(),
    logger.factory,
    events.factory,
    providing(catalogServiceRef, options.catalog),
    providing(scaffolderServiceRef, options.scaffolder),
    providing(notificationService, options.notifications),
    ...(options.services ?? []),
  ].forEach(feature => backend.add(feature));
  await backend.start();
  const url = `http://127.0.0.1:${(server!.address() as AddressInfo).port}/api/cluster`;
  const clientWith = (token: string) =>
    new ClusterClient({
      discoveryApi: { getBaseUrl: async () => url },
      getToken: async () => ({ token }),
    });

  return {
    url,
    logger,
    events,
    stop: () => backend.stop(),
    as: (user: string) =>
      clientWith(mockCredentials.user.token(`user:default/${user}`)),
    asPlugin: (id: string) =>
      clientWith(
        mockCredentials.service.token({
          onBehalfOf: mockCredentials.service(`plugin:${id}`),
          targetPluginId: 'cluster',
        }),
      ),
  };
}
