import { useRouteRef, useRouteRefParams } from '@backstage/core-plugin-api';
import { ButtonLink } from '@backstage/ui';
import { RiSearchLine } from '@remixicon/react';
import type { JSX } from 'react';
import { useRequest } from '../api/queries';
import { requestRouteRef, requestsRouteRef } from '../routes';
import { EmptyState, PageBody } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { RequestView } from './RequestView';

export function RequestPage(): JSX.Element {
  const { id } = useRouteRefParams(requestRouteRef);
  const requestsRoute = useRouteRef(requestsRouteRef);
  return (
    <PageBody>
      <Loaded
        query={useRequest(id)}
        what="the request"
        notFound={
          <EmptyState
            icon={RiSearchLine}
            title="Request not found"
            description="No request has this address."
            action={
              <ButtonLink variant="secondary" href={requestsRoute()}>
                See the requests
              </ButtonLink>
            }
          />
        }
      >
        {request => <RequestView key={request.id} request={request} />}
      </Loaded>
    </PageBody>
  );
}
