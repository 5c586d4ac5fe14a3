import { useApi } from '@backstage/core-plugin-api';
import {
  type Caller,
  type Cluster,
  type ClusterQuery,
  type ClusterRef,
  type ClusterRequest,
  type ClusterSummary,
  type Page,
  type RequestQuery,
  type RequestSummary,
  type Target,
  signalChannels,
} from '@slipway/plugin-cluster-common';
import {
  type UseQueryResult,
  keepPreviousData,
  useQuery,
} from '@tanstack/react-query';
import { clusterApiRef } from './clusterApiRef';

// Each key starts with the channel whose signals refresh it. Polling covers a
// lost signal, and an app without the signals plugin.
const refetchInterval = 10_000;

export function useCaller(): UseQueryResult<Caller> {
  const api = useApi(clusterApiRef);
  return useQuery({ queryKey: ['caller'], queryFn: () => api.getCaller() });
}

export function useTargets(): UseQueryResult<Target[]> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.clusters, 'targets'],
    queryFn: () => api.listTargets(),
    // Every row of a list asks, and they should share one answer.
    staleTime: refetchInterval,
    refetchInterval,
  });
}

export function useClusters(
  query: ClusterQuery,
): UseQueryResult<Page<ClusterSummary>> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.clusters, 'list', query],
    queryFn: () => api.listClusters(query),
    placeholderData: keepPreviousData,
    refetchInterval,
  });
}

export function useCluster({
  target,
  name,
}: ClusterRef): UseQueryResult<Cluster> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.clusters, 'one', target, name],
    queryFn: () => api.getCluster({ target, name }),
    refetchInterval,
  });
}

export function useRequests(
  query: RequestQuery,
): UseQueryResult<Page<RequestSummary>> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.requests, 'list', query],
    queryFn: () => api.listRequests(query),
    placeholderData: keepPreviousData,
    refetchInterval,
  });
}

export function useRequest(id: string): UseQueryResult<ClusterRequest> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.requests, 'one', id],
    queryFn: () => api.getRequest(id),
    refetchInterval,
  });
}
