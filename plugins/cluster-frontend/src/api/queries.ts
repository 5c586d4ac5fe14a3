import { useApi } from '@backstage/core-plugin-api';
import {
  type BudgetLine,
  type BudgetQuery,
  type Cluster,
  type ClusterExport,
  type ClusterQuery,
  type ClusterRef,
  type ClusterRequest,
  type ClusterSummary,
  type Outlook,
  type Page,
  type Profile,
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
import { nullIfNotFound } from './failures';

// Each key starts with the channel whose signals refresh it. Polling covers a
// lost signal, and an app without the signals plugin.
const refetchInterval = 10_000;

export function useCaller(): UseQueryResult<Profile> {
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

/** Undefined until the targets are loaded. */
export function useTarget(name: string | undefined): Target | undefined {
  return useTargets().data?.find(target => target.name === name);
}

export function useBudgets(query: BudgetQuery): UseQueryResult<BudgetLine[]> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.requests, 'budgets', query],
    queryFn: () => api.listBudgets(query),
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

/** `null` if there is none, as after its deletion. */
export function useCluster(
  { target, name }: ClusterRef,
  { enabled = true } = {},
): UseQueryResult<Cluster | null> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.clusters, 'one', target, name],
    queryFn: () => api.getCluster({ target, name }).catch(nullIfNotFound),
    refetchInterval,
    enabled,
  });
}

/** This asks the target, so it follows its own cluster and not every signal. */
export function useOutlook({
  target,
  name,
  spec,
  status,
}: Cluster): UseQueryResult<Outlook> {
  const api = useApi(clusterApiRef);
  const everyMinute = 60_000;
  return useQuery({
    queryKey: ['outlook', target, name, status.phase, spec],
    queryFn: () => api.getOutlook({ target, name }),
    placeholderData: keepPreviousData,
    staleTime: refetchInterval,
    refetchInterval: everyMinute,
    enabled: status.phase !== 'missing',
  });
}

export function useExport({
  target,
  name,
  spec,
}: Cluster): UseQueryResult<ClusterExport> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: ['export', target, name, spec],
    queryFn: () => api.exportCluster({ target, name }),
    placeholderData: keepPreviousData,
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

/** A cluster's newest requests. */
export function useHistory({
  target,
  name,
}: ClusterRef): UseQueryResult<Page<RequestSummary>> {
  return useRequests({ target, name, limit: 8 });
}

export function useRequest(id: string): UseQueryResult<ClusterRequest> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.requests, 'one', id],
    queryFn: () => api.getRequest(id),
    refetchInterval,
  });
}
