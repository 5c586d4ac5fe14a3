import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text } from '@backstage/ui';
import type { ClusterRef } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useHistory } from '../../api/queries';
import { RequestRows } from '../../requests/RequestRows';
import { requestsRouteRef } from '../../routes';
import { Section } from '../../ui/layout';
import { Loaded } from '../../ui/Loaded';

export function History(props: { cluster: ClusterRef }): JSX.Element {
  const { target, name } = props.cluster;
  const requestsRoute = useRouteRef(requestsRouteRef);
  const all = new URLSearchParams({ view: 'all', target, name });
  return (
    <Section title="History">
      <Loaded query={useHistory(props.cluster)} what="its requests">
        {({ items, totalItems }) =>
          items.length === 0 ? (
            <Text color="secondary">
              Nobody has made a request for this cluster.
            </Text>
          ) : (
            <>
              <RequestRows requests={items} />
              {totalItems > items.length && (
                <Link href={`${requestsRoute()}?${all}`}>
                  See all {totalItems} requests
                </Link>
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
