import { useEntity } from '@backstage/plugin-catalog-react';
import type { JSX } from 'react';
import { LiveData } from '../api/LiveData';
import { ClusterActions } from '../clusters/ClusterActions';
import { ClusterDetails } from '../clusters/ClusterDetails';
import { LoadedCluster } from '../clusters/LoadedCluster';
import { clusterRefOf } from './clusterEntity';

export function EntityClusterContent(): JSX.Element {
  return (
    <LiveData>
      <LoadedCluster clusterRef={clusterRefOf(useEntity().entity)}>
        {cluster => (
          <ClusterDetails
            cluster={cluster}
            actions={<ClusterActions cluster={cluster} />}
          />
        )}
      </LoadedCluster>
    </LiveData>
  );
}
