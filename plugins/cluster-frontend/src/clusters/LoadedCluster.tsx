import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink } from '@backstage/ui';
import { RiSearchLine } from '@remixicon/react';
import type { Cluster, ClusterRef } from '@slipway/plugin-cluster-common';
import type { JSX, ReactNode } from 'react';
import { useCluster } from '../api/queries';
import { clustersRouteRef } from '../routes';
import { EmptyState } from '../ui/layout';
import { Loaded } from '../ui/Loaded';

export function LoadedCluster(props: {
  clusterRef: ClusterRef;
  children: (cluster: Cluster) => ReactNode;
}): JSX.Element {
  const { clusterRef, children } = props;
  const clustersRoute = useRouteRef(clustersRouteRef);
  return (
    <Loaded
      query={useCluster(clusterRef)}
      what="the cluster"
      notFound={
        <EmptyState
          icon={RiSearchLine}
          title="Cluster not found"
          description={`Slipway knows no cluster ${clusterRef.name} in ${clusterRef.target}.`}
          action={
            <ButtonLink variant="secondary" href={clustersRoute()}>
              See all clusters
            </ButtonLink>
          }
        />
      }
    >
      {children}
    </Loaded>
  );
}
