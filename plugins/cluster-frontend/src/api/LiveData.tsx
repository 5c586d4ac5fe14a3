import { useApiHolder } from '@backstage/core-plugin-api';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { signalChannels } from '@slipway/plugin-cluster-common';
import { focusManager, useQueryClient } from '@tanstack/react-query';
import { type JSX, type ReactNode, useEffect } from 'react';
import { ClusterQueryProvider } from './ClusterQueryProvider';
import { paced } from './paced';

function RefreshOnSignal({ channel }: { channel: string }): null {
  const signals = useApiHolder().get(signalApiRef);
  const cache = useQueryClient();
  useEffect(() => {
    const refresh = paced(() =>
      cache.invalidateQueries({
        queryKey: [channel],
        // A hidden tab fetches what has gone stale when it is shown again.
        refetchType: focusManager.isFocused() ? 'active' : 'none',
      }),
    );
    const subscription = signals?.subscribe(channel, refresh.call);
    return () => {
      subscription?.unsubscribe();
      refresh.cancel();
    };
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
