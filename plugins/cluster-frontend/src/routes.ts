import {
  createExternalRouteRef,
  createRouteRef,
  createSubRouteRef,
} from '@backstage/core-plugin-api';

export const clustersRouteRef = createRouteRef({ id: 'cluster:clusters' });

export const clusterRouteRef = createSubRouteRef({
  id: 'cluster:cluster',
  parent: clustersRouteRef,
  path: '/:target/:name',
});

export const requestsRouteRef = createRouteRef({ id: 'cluster:requests' });

export const requestRouteRef = createSubRouteRef({
  id: 'cluster:request',
  parent: requestsRouteRef,
  path: '/:id',
});

export const overviewRouteRef = createRouteRef({ id: 'cluster:overview' });

export const campaignsRouteRef = createRouteRef({ id: 'cluster:campaigns' });

/** Its query string is a filter of clusters, and `change` for the kind of change. */
export const newCampaignRouteRef = createSubRouteRef({
  id: 'cluster:new-campaign',
  parent: campaignsRouteRef,
  path: '/new',
});

export const campaignRouteRef = createSubRouteRef({
  id: 'cluster:campaign',
  parent: campaignsRouteRef,
  path: '/:id',
});

const targetsRouteRef = createRouteRef({ id: 'cluster:targets' });

export const auditRouteRef = createRouteRef({ id: 'cluster:audit' });

export const templateRouteRef = createExternalRouteRef({
  id: 'cluster:template',
  optional: true,
  params: ['namespace', 'templateName'],
  defaultTarget: 'scaffolder.selectedTemplate',
});

/**
 * None is named `root`, or every page's title would link to it.
 *
 * @public
 */
export const routes = {
  overview: overviewRouteRef,
  clusters: clustersRouteRef,
  cluster: clusterRouteRef,
  requests: requestsRouteRef,
  request: requestRouteRef,
  campaigns: campaignsRouteRef,
  newCampaign: newCampaignRouteRef,
  campaign: campaignRouteRef,
  targets: targetsRouteRef,
  audit: auditRouteRef,
};

/** @public */
export const externalRoutes = { template: templateRouteRef };
