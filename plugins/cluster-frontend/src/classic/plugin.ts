import {
  type BackstagePlugin,
  createApiFactory,
  createPlugin,
} from '@backstage/core-plugin-api';
import { clusterApiFactory } from '../api/clusterApiFactory';
import { externalRoutes, routes } from '../routes';

/**
 * For the classic frontend system. The new one takes the default export.
 *
 * @public
 */
export const clusterPlugin: BackstagePlugin<
  typeof routes,
  typeof externalRoutes
> = createPlugin({
  id: 'cluster',
  apis: [createApiFactory(clusterApiFactory)],
  routes,
  externalRoutes,
});
