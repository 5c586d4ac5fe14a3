import { useApi } from '@backstage/core-plugin-api';
import {
  type ClusterRef,
  type Outlook,
  signalChannels,
} from '@slipway/plugin-cluster-common';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { clusterApiRef } from '../api/clusterApiRef';

export function useOutlook({
  target,
  name,
}: ClusterRef): UseQueryResult<Outlook> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.clusters, 'outlook', target, name],
    queryFn: () => api.getOutlook({ target, name }),
  });
}
