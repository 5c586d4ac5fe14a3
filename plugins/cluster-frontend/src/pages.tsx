import type { RouteRef } from '@backstage/core-plugin-api';
import {
  type RemixiconComponentType,
  RiDashboardLine,
  RiFlowChart,
  RiInboxLine,
  RiMapPinLine,
  RiShieldCheckLine,
  RiStackLine,
} from '@remixicon/react';
import type { JSX } from 'react';
import { routes } from './routes';

export interface PageDefinition {
  path: string;
  title: string;
  icon: RemixiconComponentType;
  routeRef: RouteRef<undefined>;
  loader(): Promise<JSX.Element>;
}

/** What both frontend systems mount. */
export const pages = {
  overview: {
    path: '/cluster-overview',
    title: 'Overview',
    icon: RiDashboardLine,
    routeRef: routes.overview,
    loader: () =>
      import('./overview/OverviewPage').then(({ OverviewPage }) => (
        <OverviewPage />
      )),
  },
  clusters: {
    path: '/clusters',
    title: 'Clusters',
    icon: RiStackLine,
    routeRef: routes.clusters,
    loader: () =>
      import('./clusters/ClustersRouter').then(({ ClustersRouter }) => (
        <ClustersRouter />
      )),
  },
  requests: {
    path: '/cluster-requests',
    title: 'Requests',
    icon: RiInboxLine,
    routeRef: routes.requests,
    loader: () =>
      import('./requests/RequestsRouter').then(({ RequestsRouter }) => (
        <RequestsRouter />
      )),
  },
  campaigns: {
    path: '/cluster-campaigns',
    title: 'Campaigns',
    icon: RiFlowChart,
    routeRef: routes.campaigns,
    loader: () =>
      import('./campaigns/CampaignsRouter').then(({ CampaignsRouter }) => (
        <CampaignsRouter />
      )),
  },
  targets: {
    path: '/cluster-targets',
    title: 'Targets',
    icon: RiMapPinLine,
    routeRef: routes.targets,
    loader: () =>
      import('./targets/TargetsPage').then(({ TargetsPage }) => (
        <TargetsPage />
      )),
  },
  audit: {
    path: '/cluster-audit',
    title: 'Audit',
    icon: RiShieldCheckLine,
    routeRef: routes.audit,
    loader: () =>
      import('./audit/AuditPage').then(({ AuditPage }) => <AuditPage />),
  },
} satisfies Record<string, PageDefinition>;
