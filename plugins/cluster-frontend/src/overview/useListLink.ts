import { useRouteRef } from '@backstage/core-plugin-api';
import type { ClusterFilter } from '@slipway/plugin-cluster-common';
import { filterQuery } from '../campaigns/filterQuery';
import { clustersRouteRef } from '../routes';

/** The address of the Clusters page with a filter. */
export function useListLink(): (filter: ClusterFilter) => string {
  const route = useRouteRef(clustersRouteRef);
  return filter => `${route()}?${filterQuery(filter)}`;
}
