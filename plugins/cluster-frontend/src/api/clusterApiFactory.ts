import {
  type ApiFactory,
  type DiscoveryApi,
  discoveryApiRef,
  type FetchApi,
  fetchApiRef,
} from '@backstage/core-plugin-api';
import { ClusterClient } from '@slipway/plugin-cluster-common';
import { clusterApiRef } from './clusterApiRef';

export const clusterApiFactory: ApiFactory<
  ClusterClient,
  ClusterClient,
  { discoveryApi: DiscoveryApi; fetchApi: FetchApi }
> = {
  api: clusterApiRef,
  deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
  factory: deps => new ClusterClient(deps),
};
