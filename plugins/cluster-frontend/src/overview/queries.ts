import { useApi } from '@backstage/core-plugin-api';
import type { Overview } from '@slipway/plugin-cluster-common';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { clusterApiRef } from '../api/clusterApiRef';

// These follow no signal: a large fleet is never quiet.
const calmMs = 30_000;
const soonMs = 1000;

export function useOverview(): UseQueryResult<Overview> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: ['overview'],
    queryFn: () => api.getOverview(),
    // Most targets answer at once, and a slow one must not keep the page asking.
    refetchInterval: ({ state: { data, error, dataUpdateCount } }) =>
      !error && data?.releases.some(each => each.support.state === 'pending')
        ? Math.min(soonMs * dataUpdateCount ** 2, calmMs)
        : calmMs,
  });
}

export function useWaitingCampaigns(): UseQueryResult<number> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: ['overview', 'campaigns'],
    queryFn: () => api.listCampaigns({ view: 'waiting', limit: 1 }),
    select: page => page.totalItems,
    refetchInterval: calmMs,
  });
}
