import {
  coreServices,
  createBackendFeatureLoader,
  createBackendPlugin,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { setTimeout as sleep } from 'node:timers/promises';
import { findMissingEntities } from './findMissingEntities';

const pollMs = 200;
const patienceMs = 60_000;

/**
 * The catalog takes in users and templates some seconds after the backend has
 * started. Nobody can sign in or order until then, so the portal is not ready.
 */
export const demoReadiness = createBackendFeatureLoader({
  *loader() {
    let state: 'starting' | 'ok' | 'stopping' = 'starting';

    yield createServiceFactory({
      service: coreServices.rootHealth,
      deps: {},
      factory: () => ({
        getLiveness: async () => ({ status: 200, payload: { status: 'ok' } }),
        getReadiness: async () => ({
          status: state === 'ok' ? 200 : 503,
          payload: { status: state },
        }),
      }),
    });

    yield createBackendPlugin({
      pluginId: 'demo',
      register(env) {
        env.registerInit({
          deps: {
            auth: coreServices.auth,
            catalog: catalogServiceRef,
            config: coreServices.rootConfig,
            lifecycle: coreServices.rootLifecycle,
            logger: coreServices.logger,
          },
          async init({ auth, catalog, config, lifecycle, logger }) {
            const users = config.getStringArray('auth.providers.demo.users');
            const providers = Object.values(
              config.getOptional<Record<string, { provider: string }>>(
                'cluster.targets',
              ) ?? {},
            ).map(({ provider }) => provider);
            const credentials = await auth.getOwnServiceCredentials();

            async function awaitCatalog(): Promise<void> {
              let complainAt = Date.now() + patienceMs;
              while (state === 'starting') {
                const missing = await findMissingEntities({
                  catalog,
                  credentials,
                  users,
                  providers,
                }).catch((error: Error) => [`an answer (${error.message})`]);
                if (missing.length === 0 && state === 'starting') {
                  state = 'ok';
                  logger.info(
                    `\nSlipway is ready at ${config.getString('app.baseUrl')}\nSign in as one of: ${users.join(', ')}.`,
                  );
                } else if (Date.now() > complainAt) {
                  logger.warn(`The catalog still lacks ${missing.join(', ')}.`);
                  complainAt += patienceMs;
                }
                await sleep(pollMs);
              }
            }

            // Not awaited, as a backend cannot stop until its hooks have returned.
            lifecycle.addStartupHook(() => void awaitCatalog());
            lifecycle.addBeforeShutdownHook(() => {
              state = 'stopping';
            });
          },
        });
      },
    });
  },
});
