import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import { createExportAction } from './exportAction';
import { createPlanAction } from './planAction';
import { createRequestAction } from './requestAction';
import { createStepActions } from './stepActions';

/**
 * Adds `cluster:request`, `cluster:plan` and `cluster:export`, and one action
 * for each step of each provider.
 *
 * @public
 */
export const scaffolderModuleCluster = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: 'cluster',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        rootLifecycle: coreServices.rootLifecycle,
        scaffolder: scaffolderActionsExtensionPoint,
      },
      async init({ auth, config, discovery, rootLifecycle, scaffolder }) {
        const shutdown = new AbortController();
        // Else a graceful shutdown would wait for tasks whose backend has already stopped.
        rootLifecycle.addBeforeShutdownHook(() =>
          shutdown.abort(new Error('The scaffolder is shutting down.')),
        );
        scaffolder.addActions(
          createRequestAction({
            auth,
            discovery,
            appUrl: config.getString('app.baseUrl'),
          }),
          createPlanAction({ auth, discovery }),
          createExportAction({ auth, discovery }),
          ...createStepActions({ auth, discovery, shutdown: shutdown.signal }),
        );
      },
    });
  },
});
