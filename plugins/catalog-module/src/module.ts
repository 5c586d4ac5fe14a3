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
import { clientFor } from '@slipway/plugin-cluster-common/internal';
import { ClusterEntityProvider } from './ClusterEntityProvider';
import { KubernetesAnnotations } from './KubernetesAnnotations';
import { readTargets } from './readTargets';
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
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        logger: coreServices.logger,
        scheduler: coreServices.scheduler,
        catalog: catalogServiceRef,
        processing: catalogProcessingExtensionPoint,
        events: eventsServiceRef,
      },
      async init(services) {
        const { auth, config, logger, processing } = services;
        const client = clientFor(
          await auth.getOwnServiceCredentials(),
          services,
        );
        const targets = readTargets(config);
        processing.addEntityProvider(
          await TemplateEntityProvider.fromConfig(
            config,
            resolvePackagePath('@slipway/cluster-templates'),
          ),
          new ClusterEntityProvider({
            ...services,
            client,
            annotations: new KubernetesAnnotations({ targets, client, logger }),
          }),
        );
      },
    });
  },
});
