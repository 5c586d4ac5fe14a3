import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text } from '@backstage/ui';
import type { ClusterRef } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useRequests } from '../api/queries';
import { requestRouteRef } from '../routes';
import { shortName } from '../ui/format';
import { Hint } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { requestTitle, requestWords } from './requestWords';

export function ClusterRequests(props: { cluster: ClusterRef }): JSX.Element {
  const { target, name } = props.cluster;
  const requestRoute = useRouteRef(requestRouteRef);
  return (
    <Loaded
      query={useRequests({ target, name, limit: 10 })}
      what="its requests"
    >
      {({ items, totalItems }) =>
        items.length === 0 ? (
          <Text color="secondary">
            Nobody has made a request for this cluster.
          </Text>
        ) : (
          <>
            <Rows label="Requests">
              {items.map(request => (
                <RowItem
                  key={request.id}
                  lead={<StatusLabel word={requestWords[request.state]} />}
                >
                  <Link href={requestRoute({ id: request.id })}>
                    {requestTitle(request)}
                  </Link>
                  <Hint>
                    {shortName(request.requester)},{' '}
                    <Time at={request.createdAt} />
                  </Hint>
                </RowItem>
              ))}
            </Rows>
            {totalItems > items.length && (
              <Hint>
                The newest {items.length} of {totalItems}.
              </Hint>
            )}
          </>
        )
      }
    </Loaded>
  );
}
