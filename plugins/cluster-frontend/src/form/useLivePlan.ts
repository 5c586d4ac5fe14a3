import { useApi } from '@backstage/core-plugin-api';
import {
  type Finding,
  type Plan,
  type PlanRequest,
  findingsOf,
} from '@slipway/plugin-cluster-common';
import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import uniqueId from 'lodash/uniqueId';
import { useEffect, useMemo, useState } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';

const typingPauseMs = 400;

export type LivePlan = {
  /** While planning, those of the plan before, so that they do not flicker. */
  findings: Finding[];
  planAgain(): void;
} & (
  | { state: 'incomplete' }
  | { state: 'planning'; previous?: Plan }
  | { state: 'planned'; plan: Plan }
  | { state: 'failed'; error: Error }
);

/** The plan before stays until the next is there, so that the page does not jump. */
export function planToShow(livePlan: LivePlan): Plan | undefined {
  if (livePlan.state === 'planning') return livePlan.previous;
  return livePlan.state === 'planned' ? livePlan.plan : undefined;
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), typingPauseMs);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** Plans an intent whenever it has stopped changing. */
export function useLivePlan(intent: PlanRequest | undefined): LivePlan {
  const api = useApi(clusterApiRef);
  // A state file holds keys, so the cache knows it only by a number.
  const file = intent?.stateFile;
  const stateFile = useMemo(() => file && uniqueId(), [file]);
  const key = JSON.stringify(intent ? { ...intent, stateFile } : null);
  const settledKey = useSettled(key);
  const query = useQuery({
    queryKey: ['form', 'plan', settledKey],
    queryFn: intent && key === settledKey ? () => api.plan(intent) : skipToken,
    placeholderData: keepPreviousData,
    // A plan speaks of the target as it is now, and must not change under its reader.
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });

  const { data, error, refetch: planAgain } = query;
  const shared = { findings: data?.findings ?? [], planAgain };
  if (!intent) {
    return { ...shared, state: 'incomplete', findings: [] };
  }
  if (key !== settledKey || query.isFetching || query.isPlaceholderData) {
    return { ...shared, state: 'planning', previous: data };
  }
  if (error) {
    return { ...shared, state: 'failed', error, findings: findingsOf(error) };
  }
  return data
    ? { ...shared, state: 'planned', plan: data }
    : { ...shared, state: 'planning' };
}
