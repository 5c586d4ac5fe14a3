import { stringifyEntityRef } from '@backstage/catalog-model';
import { useRouteRef } from '@backstage/core-plugin-api';
import { useEntity } from '@backstage/plugin-catalog-react';
import { Link, Text } from '@backstage/ui';
import type { JSX } from 'react';
import { LiveData } from '../api/LiveData';
import { useBudgets, useClusters } from '../api/queries';
import { ClusterTable } from '../clusters/ClusterTable';
import { BudgetList } from '../plan/BudgetList';
import { clustersRouteRef } from '../routes';
import { Part, Section } from '../ui/layout';
import { Loaded } from '../ui/Loaded';

function OwnedClusters({ owner }: { owner: string }): JSX.Element {
  const clustersRoute = useRouteRef(clustersRouteRef);
  return (
    <Loaded query={useClusters({ owner, limit: 10 })} what="its clusters">
      {({ items, totalItems }) =>
        items.length === 0 ? (
          <Text color="secondary">This group owns no clusters.</Text>
        ) : (
          <>
            <ClusterTable clusters={items} narrow />
            {totalItems > items.length && (
              <Link
                href={`${clustersRoute()}?${new URLSearchParams({ owner })}`}
              >
                See all {totalItems} clusters
              </Link>
            )}
          </>
        )
      }
    </Loaded>
  );
}

function Budget({ owner }: { owner: string }): JSX.Element {
  return (
    <Part title="Budget">
      <Loaded query={useBudgets({ owner })} what="its budget">
        {lines =>
          lines.length === 0 ? (
            <Text color="secondary">No budget limits this group.</Text>
          ) : (
            <BudgetList lines={lines} />
          )
        }
      </Loaded>
    </Part>
  );
}

export function EntityGroupClustersCard(): JSX.Element {
  const owner = stringifyEntityRef(useEntity().entity);
  return (
    <LiveData>
      <Section key={owner} title="Clusters">
        <OwnedClusters owner={owner} />
        <Budget owner={owner} />
      </Section>
    </LiveData>
  );
}
