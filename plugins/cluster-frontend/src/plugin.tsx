import {
  ApiBlueprint,
  createFrontendPlugin,
  type OverridableFrontendPlugin,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import {
  createFormField,
  FormFieldBlueprint,
} from '@backstage/plugin-scaffolder-react/alpha';
import kebabCase from 'lodash/kebabCase';
import { clusterApiFactory } from './api/clusterApiFactory';
import { isClusterEntity } from './entity/clusterEntity';
import { fields } from './form/fields';
import { pages } from './pages';
import { externalRoutes, routes } from './routes';

const clusterApi = ApiBlueprint.make({
  params: define => define(clusterApiFactory),
});

const pageExtensions = Object.entries(pages).map(([name, page]) =>
  PageBlueprint.make({ name, params: { ...page, icon: <page.icon /> } }),
);

const formFields = fields.map(({ name, load, validation }) =>
  FormFieldBlueprint.make({
    name: kebabCase(name),
    params: {
      field: async () =>
        createFormField({ name, component: await load(), validation }),
    },
  }),
);

const statusCard = EntityCardBlueprint.make({
  name: 'status',
  params: {
    type: 'content',
    filter: isClusterEntity,
    loader: () =>
      import('./entity/EntityClusterCard').then(m => <m.EntityClusterCard />),
  },
});

const groupCard = EntityCardBlueprint.make({
  name: 'group-clusters',
  params: {
    type: 'content',
    filter: { kind: 'group' },
    loader: () =>
      import('./entity/EntityGroupClustersCard').then(m => (
        <m.EntityGroupClustersCard />
      )),
  },
});

const clusterTab = EntityContentBlueprint.make({
  name: 'details',
  params: {
    path: '/cluster',
    title: 'Cluster',
    filter: isClusterEntity,
    loader: () =>
      import('./entity/EntityClusterContent').then(m => (
        <m.EntityClusterContent />
      )),
  },
});

/** @public */
export const frontendPlugin: OverridableFrontendPlugin<
  typeof routes,
  typeof externalRoutes
> = createFrontendPlugin({
  pluginId: 'cluster',
  info: { packageJson: () => import('../package.json') },
  routes,
  externalRoutes,
  extensions: [
    clusterApi,
    ...pageExtensions,
    statusCard,
    groupCard,
    clusterTab,
    ...formFields,
  ],
});
