import { rootHttpRouterServiceFactory } from '@backstage/backend-defaults/rootHttpRouter';

/** By default the server waits out open calls, and the event bus always has one. */
export const promptShutdown = rootHttpRouterServiceFactory({
  configure({ applyDefaults, lifecycle, server }) {
    applyDefaults();
    lifecycle.addShutdownHook(() => server.closeAllConnections());
  },
});
