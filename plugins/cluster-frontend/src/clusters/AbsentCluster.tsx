import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink } from '@backstage/ui';
import { RiDeleteBinLine, RiSearchLine } from '@remixicon/react';
import type { ClusterRef } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useHistory } from '../api/queries';
import { clustersRouteRef } from '../routes';
import { EmptyState, Panel } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { History } from './sections/History';

/** A cluster that is not in the inventory. Its requests outlive it. */
export function AbsentCluster(props: { clusterRef: ClusterRef }): JSX.Element {
  const { target, name } = props.clusterRef;
  const clustersRoute = useRouteRef(clustersRouteRef);
  const deleted = {
    icon: RiDeleteBinLine,
    title: 'This cluster was deleted',
    description: `${name} is gone from ${target}. Its history stays.`,
  };
  const unknown = {
    icon: RiSearchLine,
    title: 'Cluster not found',
    description: `Slipway knows no cluster ${name} in ${target}.`,
  };
  return (
    <Loaded query={useHistory(props.clusterRef)} what="its requests">
      {({ items }) => {
        const lastDone = items.find(
          ({ state }) => state === 'succeeded' || state === 'converging',
        );
        return (
          <>
            <Panel>
              <EmptyState
                {...(lastDone?.operation === 'delete' ? deleted : unknown)}
                action={
                  <ButtonLink variant="secondary" href={clustersRoute()}>
                    See all clusters
                  </ButtonLink>
                }
              />
            </Panel>
            {items.length > 0 && <History cluster={props.clusterRef} />}
          </>
        );
      }}
    </Loaded>
  );
}
