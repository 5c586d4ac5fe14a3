import type { Cluster, ClusterRef } from '@slipway/plugin-cluster-common';
import type { JSX, ReactNode } from 'react';
import { useCluster } from '../api/queries';
import { Loaded } from '../ui/Loaded';
import { AbsentCluster } from './AbsentCluster';

export function LoadedCluster(props: {
  clusterRef: ClusterRef;
  children: (cluster: Cluster) => ReactNode;
}): JSX.Element {
  const { clusterRef, children } = props;
  return (
    <Loaded
      // Nothing shown or typed for one cluster may stay for the next.
      key={`${clusterRef.target}/${clusterRef.name}`}
      query={useCluster(clusterRef)}
      what="the cluster"
    >
      {cluster =>
        cluster ? children(cluster) : <AbsentCluster clusterRef={clusterRef} />
      }
    </Loaded>
  );
}
