import { useApiHolder } from '@backstage/core-plugin-api';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { signalChannels } from '@slipway/plugin-cluster-common';
import { useQueryClient } from '@tanstack/react-query';
import { type JSX, type ReactNode, useEffect } from 'react';
import { ClusterQueryProvider } from './ClusterQueryProvider';
import { coalesce } from './coalesce';

function RefreshOnSignal({ channel }: { channel: string }): null {
  const signals = useApiHolder().get(signalApiRef);
  const cache = useQueryClient();
  useEffect(() => {
    const subscription = signals?.subscribe(
      channel,
      coalesce(() => cache.invalidateQueries({ queryKey: [channel] })),
    );
    return () => subscription?.unsubscribe();
  }, [signals, cache, channel]);
  return null;
}

/** Keeps the queries below it current. */
export function LiveData(props: { children: ReactNode }): JSX.Element {
  return (
    <ClusterQueryProvider>
      <RefreshOnSignal channel={signalChannels.campaigns} />
      <RefreshOnSignal channel={signalChannels.clusters} />
      <RefreshOnSignal channel={signalChannels.requests} />
      {props.children}
    </ClusterQueryProvider>
  );
}
