import { useRouteRef } from '@backstage/core-plugin-api';
import { Flex, Link } from '@backstage/ui';
import type { JSX } from 'react';
import { useRequests } from '../api/queries';
import { requestRouteRef } from '../routes';
import { Loaded } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import { Remark } from '../ui/Remark';
import { requestTitle } from './requestTitle';

/** Emergencies that no second person has reviewed. Few, so that the inbox stays in sight. */
export function FlaggedRequests(): JSX.Element | null {
  const requestRoute = useRouteRef(requestRouteRef);
  const query = useRequests({ view: 'flagged', limit: 5 });
  if (
    (!query.errorUpdateCount && query.isPending) ||
    query.data?.totalItems === 0
  ) {
    return null;
  }
  return (
    <Loaded query={query} what="unreviewed emergencies">
      {({ items, totalItems }) => (
        <Notice
          status="danger"
          title={`${totalItems} ${totalItems === 1 ? 'emergency awaits' : 'emergencies await'} a second person's review`}
        >
          <Flex direction="column" gap="3" mt="2">
            {items.map(request => (
              <div key={request.id}>
                <Link href={requestRoute({ id: request.id })} weight="bold">
                  {requestTitle(request)}
                </Link>
                {request.emergency && (
                  <Remark
                    {...request.emergency}
                    text={request.emergency.reason}
                  />
                )}
              </div>
            ))}
            {totalItems > items.length &&
              `${totalItems - items.length} more will show as these are reviewed.`}
          </Flex>
        </Notice>
      )}
    </Loaded>
  );
}
