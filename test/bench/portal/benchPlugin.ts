import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { clusterReadPermission } from '@slipway/plugin-cluster-common';
import { clientFor } from '@slipway/plugin-cluster-common/internal';
import PromiseRouter from 'express-promise-router';
import { setTimeout as sleep } from 'node:timers/promises';
import { ClusterEntityProvider } from '../../../plugins/catalog-module/src/ClusterEntityProvider';
import { megabytes } from '../figures';
import { CatalogStandIn, type Copies } from './CatalogStandIn';

export interface Vitals {
  /** When all plugins were up, which is when the observers start. Zero until then. */
  startedAt: number;
  cpuMs: number;
  copies: Copies;
}

/** In megabytes. */
export interface Memory {
  /** Before the collection. */
  rssAsFound: number;
  rss: number;
  /** The heap and the buffers. */
  live: number;
}

/** V8 hands freed pages back on another thread. */
const releaseMs = 250;

async function readMemory(): Promise<Memory> {
  const rssAsFound = process.memoryUsage.rss();
  gc!({ type: 'major', flavor: 'last-resort' });
  const { heapUsed, external } = process.memoryUsage();
  await sleep(releaseMs);
  return {
    rssAsFound: megabytes(rssAsFound),
    rss: megabytes(process.memoryUsage.rss()),
    live: megabytes(heapUsed + external),
  };
}

/** The baseline route, and what only the backend's own process can tell. */
export const benchPlugin = createBackendPlugin({
  pluginId: 'bench',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        logger: coreServices.logger,
        permissions: coreServices.permissions,
        rootLifecycle: coreServices.rootLifecycle,
        scheduler: coreServices.scheduler,
        events: eventsServiceRef,
      },
      async init(services) {
        const { auth, config, httpAuth, permissions } = services;
        const catalog = new CatalogStandIn();
        const client = clientFor(
          await auth.getOwnServiceCredentials(),
          services,
        );
        const provider = new ClusterEntityProvider({
          ...services,
          client,
          catalog,
        });
        const options = `catalog.providerOptions.${provider.getProviderName()}`;
        if (config.getOptionalBoolean(`${options}.disabled`)) {
          await provider.connect(catalog);
        }

        let startedAt = 0;
        services.rootLifecycle.addStartupHook(() => {
          startedAt = Date.now();
        });

        services.httpRouter.use(
          PromiseRouter()
            .get('/baseline', async (req, res) => {
              res.json(
                await permissions.authorizeConditional(
                  [{ permission: clusterReadPermission }],
                  { credentials: await httpAuth.credentials(req) },
                ),
              );
            })
            .get('/vitals', (_req, res) => {
              const { user, system } = process.cpuUsage();
              res.json({
                startedAt,
                cpuMs: (user + system) / 1000,
                copies: catalog.copies,
              } satisfies Vitals);
            })
            .get('/memory', async (_req, res) => {
              res.json(await readMemory());
            }),
        );
      },
    });
  },
});
