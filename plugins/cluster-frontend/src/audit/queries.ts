import { useApi } from '@backstage/core-plugin-api';
import type {
  AuditEntry,
  AuditQuery,
  Page,
  Report,
  ReportQuery,
} from '@slipway/plugin-cluster-common';
import {
  type UseQueryResult,
  keepPreviousData,
  useQuery,
} from '@tanstack/react-query';
import { clusterApiRef } from '../api/clusterApiRef';

// New rows come at the top and would move those being read, so they come when asked for.
const keptStill = {
  placeholderData: keepPreviousData,
  refetchOnWindowFocus: false,
  refetchOnReconnect: false,
};

export function useAuditEntries(
  query: AuditQuery,
): UseQueryResult<Page<AuditEntry>> {
  const api = useApi(clusterApiRef);
  return useQuery({
    ...keptStill,
    queryKey: ['audit', 'entries', query],
    queryFn: () => api.listAuditEntries(query),
  });
}

export function useAuditReport(query: ReportQuery): UseQueryResult<Report> {
  const api = useApi(clusterApiRef);
  return useQuery({
    ...keptStill,
    queryKey: ['audit', 'report', query],
    queryFn: () => api.getAuditReport(query),
  });
}
