import { useApi, useRouteRef } from '@backstage/core-plugin-api';
import {
  type Campaign,
  type NewCampaign,
  signalChannels,
} from '@slipway/plugin-cluster-common';
import {
  type UseMutationResult,
  useMutation,
  useQueryClient,
} from '@tanstack/react-query';
import { useNavigate } from 'react-router-dom';
import { clusterApiRef } from '../../api/clusterApiRef';
import { campaignRouteRef } from '../../routes';

/** Creates a campaign, and goes on to its page. */
export function useCreation(): UseMutationResult<Campaign, Error, NewCampaign> {
  const api = useApi(clusterApiRef);
  const cache = useQueryClient();
  const navigate = useNavigate();
  const campaignRoute = useRouteRef(campaignRouteRef);
  return useMutation({
    mutationFn: campaign => api.createCampaign(campaign),
    onSuccess({ id }) {
      cache.invalidateQueries({ queryKey: [signalChannels.campaigns] });
      navigate(campaignRoute({ id }));
    },
  });
}
