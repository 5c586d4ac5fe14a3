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

export const auditRouteRef = createRouteRef({ id: 'cluster:audit' });

export const templateRouteRef = createExternalRouteRef({
  id: 'cluster:template',
  optional: true,
  params: ['namespace', 'templateName'],
  defaultTarget: 'scaffolder.selectedTemplate',
});
