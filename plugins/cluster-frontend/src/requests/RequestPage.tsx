import { useRouteRef, useRouteRefParams } from '@backstage/core-plugin-api';
import { ButtonLink } from '@backstage/ui';
import { RiSearchLine } from '@remixicon/react';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useRequest } from '../api/queries';
import { PlanView } from '../plan/PlanView';
import { requestRouteRef, requestsRouteRef } from '../routes';
import { EntityLink } from '../ui/EntityLink';
import { actorName } from '../ui/format';
import {
  Columns,
  EmptyState,
  PageBody,
  PageTitle,
  Section,
} from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { Time } from '../ui/Time';
import { Decision } from './Decision';
import { RequestStatus } from './RequestStatus';
import { requestTitle } from './requestTitle';
import { Steps } from './Steps';
import { Timeline } from './Timeline';

function RequestView({ request }: { request: ClusterRequest }): JSX.Element {
  return (
    <>
      <PageTitle
        title={requestTitle(request)}
        subtitle={
          <>
            Requested by{' '}
            {request.requester.startsWith('user:') ? (
              <EntityLink entityRef={request.requester} />
            ) : (
              actorName(request.requester)
            )}{' '}
            <Time at={request.createdAt} />
          </>
        }
      />
      <RequestStatus request={request} />
      <Columns
        main={
          <Section
            title={
              request.state === 'pending' ? 'What will change' : 'The plan'
            }
          >
            <PlanView plan={request.plan} />
          </Section>
        }
        side={
          <>
            <Section title="Decision">
              <Decision request={request} />
            </Section>
            <Section title="Steps">
              <Steps steps={request.steps} />
            </Section>
            <Section title="Timeline">
              <Timeline entries={request.timeline} />
            </Section>
          </>
        }
      />
    </>
  );
}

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
