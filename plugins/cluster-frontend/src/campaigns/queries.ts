import { useApi } from '@backstage/core-plugin-api';
import {
  type Campaign,
  type CampaignMember,
  type CampaignQuery,
  type CampaignSummary,
  type MemberQuery,
  type Page,
  type PlanGroup,
  signalChannels,
} from '@slipway/plugin-cluster-common';
import {
  type UseInfiniteQueryResult,
  type UseQueryResult,
  keepPreviousData,
  skipToken,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query';
import { clusterApiRef } from '../api/clusterApiRef';

const refetchInterval = 10_000;
// Its requester is watching, and a small campaign is planned in seconds.
const whilePlanning = 2000;

export function useCampaigns(
  query: CampaignQuery,
): UseQueryResult<Page<CampaignSummary>> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.campaigns, 'list', query],
    queryFn: () => api.listCampaigns(query),
    placeholderData: keepPreviousData,
    refetchInterval,
  });
}

export function useCampaign(id: string): UseQueryResult<Campaign> {
  const api = useApi(clusterApiRef);
  return useQuery({
    queryKey: [signalChannels.campaigns, 'one', id],
    queryFn: () => api.getCampaign(id),
    refetchInterval: ({ state }) =>
      state.data?.state === 'planning' ? whilePlanning : refetchInterval,
  });
}

export function useMembers(
  { id, state }: Campaign,
  query: MemberQuery,
): UseQueryResult<Page<CampaignMember>> {
  const api = useApi(clusterApiRef);
  return useQuery({
    // With the campaign's state, so that the rows do not lag behind it.
    queryKey: [signalChannels.campaigns, 'members', id, state, query],
    queryFn: () => api.listCampaignMembers(id, query),
    placeholderData: keepPreviousData,
    refetchInterval,
  });
}

/** The digest covers them, so they are read once for each. */
export function useGroups({
  id,
  digest,
}: Campaign): UseInfiniteQueryResult<PlanGroup[]> {
  const api = useApi(clusterApiRef);
  return useInfiniteQuery({
    queryKey: ['campaign-groups', id, digest],
    queryFn: digest
      ? ({ pageParam: cursor }) =>
          api.listCampaignGroups(id, { cursor, limit: 10 })
      : skipToken,
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page: Page<PlanGroup>) => page.pageInfo.nextCursor,
    select: ({ pages }) => pages.flatMap(page => page.items),
    staleTime: Infinity,
  });
}
