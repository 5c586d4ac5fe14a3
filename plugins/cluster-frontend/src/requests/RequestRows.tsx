import { useRouteRef } from '@backstage/core-plugin-api';
import { Link } from '@backstage/ui';
import type { RequestSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { DisruptionLabel } from '../plan/DisruptionLabel';
import { requestRouteRef } from '../routes';
import { actorName } from '../ui/format';
import { Hint, Inline } from '../ui/layout';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { EmergencyLabel } from './EmergencyLabel';
import { requestGist, requestTitle } from './requestTitle';
import { stateWord } from './requestWords';

export function RequestRows(props: {
  requests: RequestSummary[];
}): JSX.Element {
  const requestRoute = useRouteRef(requestRouteRef);
  return (
    <Rows label="Requests">
      {props.requests.map(request => (
        <RowItem
          key={request.id}
          lead={<StatusLabel word={stateWord(request)} />}
        >
          <Inline>
            <Link href={requestRoute({ id: request.id })}>
              {requestTitle(request)}
            </Link>
            <DisruptionLabel disruption={request.disruption} />
            <EmergencyLabel request={request} />
          </Inline>
          <Hint>{requestGist(request)}</Hint>
          <Hint>
            {actorName(request.requester)}, <Time at={request.createdAt} />
          </Hint>
        </RowItem>
      ))}
    </Rows>
  );
}
