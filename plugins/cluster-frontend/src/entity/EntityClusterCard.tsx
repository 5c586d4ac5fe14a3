import { useRouteRef } from '@backstage/core-plugin-api';
import { useEntity } from '@backstage/plugin-catalog-react';
import { Link } from '@backstage/ui';
import type { JSX } from 'react';
import { LiveData } from '../api/LiveData';
import { ClusterFacts } from '../clusters/ClusterFacts';
import { LoadedCluster } from '../clusters/LoadedCluster';
import { StatusSummary } from '../clusters/StatusSummary';
import { clusterRouteRef } from '../routes';
import { Section } from '../ui/layout';
import { clusterRefOf } from './clusterEntity';

export function EntityClusterCard(): JSX.Element {
  const { target, name } = clusterRefOf(useEntity().entity);
  const clusterRoute = useRouteRef(clusterRouteRef);
  return (
    <LiveData>
      <Section
        title="Cluster status"
        aside={<Link href={clusterRoute({ target, name })}>Open cluster</Link>}
      >
        <LoadedCluster clusterRef={{ target, name }}>
          {cluster => (
            <>
              <StatusSummary cluster={cluster} />
              <ClusterFacts cluster={cluster} brief />
            </>
          )}
        </LoadedCluster>
      </Section>
    </LiveData>
  );
}
