import {
  coreServices,
  createBackendModule,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import {
  catalogProcessingExtensionPoint,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { ClusterClient } from '@slipway/plugin-cluster-common';
import { ClusterEntityProvider } from './ClusterEntityProvider';
import { TemplateEntityProvider } from './TemplateEntityProvider';

/**
 * Adds a Resource entity for each cluster, and Slipway's templates.
 *
 * @public
 */
export const catalogModuleCluster = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'cluster',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        discovery: coreServices.discovery,
        logger: coreServices.logger,
        scheduler: coreServices.scheduler,
        catalog: catalogServiceRef,
        processing: catalogProcessingExtensionPoint,
        events: eventsServiceRef,
      },
      async init({
        auth,
        discovery,
        logger,
        scheduler,
        catalog,
        processing,
        events,
      }) {
        const client = new ClusterClient({
          discoveryApi: discovery,
          getToken: async () =>
            auth.getPluginRequestToken({
              onBehalfOf: await auth.getOwnServiceCredentials(),
              targetPluginId: 'cluster',
            }),
        });
        processing.addEntityProvider(
          new TemplateEntityProvider(
            resolvePackagePath('@slipway/cluster-templates'),
          ),
          new ClusterEntityProvider({
            client,
            auth,
            catalog,
            events,
            scheduler,
            logger,
          }),
        );
      },
    });
  },
});
