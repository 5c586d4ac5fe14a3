import { useApi, useRouteRef } from '@backstage/core-plugin-api';
import {
  type ClusterRequest,
  type NewRequest,
  signalChannels,
} from '@slipway/plugin-cluster-common';
import {
  type UseMutationResult,
  useMutation,
  useQueryClient,
} from '@tanstack/react-query';
import { useNavigate } from 'react-router-dom';
import { clusterApiRef } from '../api/clusterApiRef';
import { requestRouteRef } from '../routes';

/** Files a request, and goes on to its page. */
export function useFiling(on: {
  filed(): void;
  refused(): void;
}): UseMutationResult<ClusterRequest, Error, NewRequest> {
  const api = useApi(clusterApiRef);
  const cache = useQueryClient();
  const navigate = useNavigate();
  const requestRoute = useRouteRef(requestRouteRef);
  return useMutation({
    mutationFn: request => api.createRequest(request),
    // The request may hold a state file, which must not outlive its dialog.
    gcTime: 0,
    onSuccess: ({ id }) => {
      on.filed();
      navigate(requestRoute({ id }));
    },
    onError: () => on.refused(),
    onSettled: () => {
      for (const channel of [
        signalChannels.clusters,
        signalChannels.requests,
      ]) {
        cache.invalidateQueries({ queryKey: [channel] });
      }
    },
  });
}
