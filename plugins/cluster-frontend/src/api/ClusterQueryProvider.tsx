import { useApi } from '@backstage/core-plugin-api';
import type { ClusterClient } from '@slipway/plugin-cluster-common';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import type { JSX, ReactNode } from 'react';
import { clusterApiRef } from './clusterApiRef';

// Pages, cards and form fields mount apart. They share a cache that lives as
// long as the API whose answers it holds.
const caches = new WeakMap<ClusterClient, QueryClient>();

function cacheOf(api: ClusterClient): QueryClient {
  const cache =
    caches.get(api) ??
    new QueryClient({
      defaultOptions: {
        // A failure shows at once, and being offline is one: by default the
        // library would pause, and leave old data looking current.
        queries: { retry: false, networkMode: 'always' },
        mutations: { networkMode: 'always' },
      },
    });
  caches.set(api, cache);
  return cache;
}

export function ClusterQueryProvider(props: {
  children: ReactNode;
}): JSX.Element {
  return (
    <QueryClientProvider client={cacheOf(useApi(clusterApiRef))}>
      {props.children}
    </QueryClientProvider>
  );
}
