import {
  ApiBlueprint,
  PageBlueprint,
  createFrontendPlugin,
  discoveryApiRef,
  fetchApiRef,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import {
  RiDashboardLine,
  RiFlowChart,
  RiInboxLine,
  RiShieldCheckLine,
  RiStackLine,
} from '@remixicon/react';
import { ClusterClient } from '@slipway/plugin-cluster-common';
import { clusterApiRef } from './api/clusterApiRef';
import { isClusterEntity } from './entity/clusterEntity';
import { formFieldExtensions } from './form';
import {
  auditRouteRef,
  campaignRouteRef,
  campaignsRouteRef,
  clusterRouteRef,
  clustersRouteRef,
  newCampaignRouteRef,
  overviewRouteRef,
  requestRouteRef,
  requestsRouteRef,
  templateRouteRef,
} from './routes';

const clusterApi = ApiBlueprint.make({
  params: define =>
    define({
      api: clusterApiRef,
      deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
      factory: deps => new ClusterClient(deps),
    }),
});

const overviewPage = PageBlueprint.make({
  name: 'overview',
  params: {
    path: '/cluster-overview',
    title: 'Overview',
    icon: <RiDashboardLine />,
    routeRef: overviewRouteRef,
    loader: () =>
      import('./overview/OverviewPage').then(m => <m.OverviewPage />),
  },
});

const clustersPage = PageBlueprint.make({
  name: 'clusters',
  params: {
    path: '/clusters',
    title: 'Clusters',
    icon: <RiStackLine />,
    routeRef: clustersRouteRef,
    loader: () =>
      import('./clusters/ClustersRouter').then(m => <m.ClustersRouter />),
  },
});

const requestsPage = PageBlueprint.make({
  name: 'requests',
  params: {
    path: '/cluster-requests',
    title: 'Requests',
    icon: <RiInboxLine />,
    routeRef: requestsRouteRef,
    loader: () =>
      import('./requests/RequestsRouter').then(m => <m.RequestsRouter />),
  },
});

const campaignsPage = PageBlueprint.make({
  name: 'campaigns',
  params: {
    path: '/cluster-campaigns',
    title: 'Campaigns',
    icon: <RiFlowChart />,
    routeRef: campaignsRouteRef,
    loader: () =>
      import('./campaigns/CampaignsRouter').then(m => <m.CampaignsRouter />),
  },
});

const auditPage = PageBlueprint.make({
  name: 'audit',
  params: {
    path: '/cluster-audit',
    title: 'Audit',
    icon: <RiShieldCheckLine />,
    routeRef: auditRouteRef,
    loader: () => import('./audit/AuditPage').then(m => <m.AuditPage />),
  },
});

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
export const clusterPlugin = createFrontendPlugin({
  pluginId: 'cluster',
  info: { packageJson: () => import('../package.json') },
  // None is named `root`, or every page's title would link to it.
  routes: {
    overview: overviewRouteRef,
    clusters: clustersRouteRef,
    cluster: clusterRouteRef,
    requests: requestsRouteRef,
    request: requestRouteRef,
    campaigns: campaignsRouteRef,
    newCampaign: newCampaignRouteRef,
    campaign: campaignRouteRef,
    audit: auditRouteRef,
  },
  externalRoutes: { template: templateRouteRef },
  extensions: [
    clusterApi,
    overviewPage,
    clustersPage,
    requestsPage,
    campaignsPage,
    auditPage,
    statusCard,
    groupCard,
    clusterTab,
    ...formFieldExtensions,
  ],
});
