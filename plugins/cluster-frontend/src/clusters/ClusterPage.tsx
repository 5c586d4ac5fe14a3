import { useRouteRef, useRouteRefParams } from '@backstage/core-plugin-api';
import { entityRouteRef } from '@backstage/plugin-catalog-react';
import { ButtonLink } from '@backstage/ui';
import type { JSX } from 'react';
import { clusterRouteRef } from '../routes';
import { PageBody, PageTitle } from '../ui/layout';
import { ClusterActions } from './ClusterActions';
import { ClusterDetails } from './ClusterDetails';
import { LoadedCluster } from './LoadedCluster';

export function ClusterPage(): JSX.Element {
  const { target, name } = useRouteRefParams(clusterRouteRef);
  const entityRoute = useRouteRef(entityRouteRef);
  return (
    <PageBody>
      <LoadedCluster clusterRef={{ target, name }}>
        {cluster => (
          <>
            <PageTitle
              title={cluster.name}
              subtitle={
                cluster.managed
                  ? 'Managed by Slipway.'
                  : 'Discovered: it was made elsewhere, and Slipway only watches it.'
              }
              actions={
                <ClusterActions cluster={cluster}>
                  <ButtonLink
                    variant="secondary"
                    href={entityRoute({
                      kind: 'resource',
                      namespace: target,
                      name,
                    })}
                  >
                    View in catalog
                  </ButtonLink>
                </ClusterActions>
              }
            />
            <ClusterDetails cluster={cluster} />
          </>
        )}
      </LoadedCluster>
    </PageBody>
  );
}
