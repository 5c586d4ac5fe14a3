import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text, useBreakpoint } from '@backstage/ui';
import type { RequestSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { DisruptionLabel } from '../plan/DisruptionLabel';
import { requestRouteRef } from '../routes';
import { TargetName } from '../targets/TargetName';
import { type DataColumn, DataTable } from '../ui/DataTable';
import { actorName, shortName } from '../ui/format';
import { Hint, Inline } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { EmergencyLabel } from './EmergencyLabel';
import { requestGist, requestTitle } from './requestTitle';
import { stateWord } from './requestWords';

const wideColumns: DataColumn<RequestSummary>[] = [
  {
    label: 'Target',
    width: '24%',
    cell: ({ target }) => <TargetName name={target} />,
  },
  {
    label: 'Requested by',
    width: '13%',
    cell: ({ requester, owner }) => (
      <>
        {actorName(requester)}
        <Hint>for {shortName(owner)}</Hint>
      </>
    ),
  },
  {
    label: 'Requested',
    width: '12%',
    cell: ({ createdAt }) => <Time at={createdAt} />,
  },
];

export function RequestTable(props: {
  requests: RequestSummary[];
}): JSX.Element {
  const requestRoute = useRouteRef(requestRouteRef);
  const wide = useBreakpoint().up('md');
  const hrefOf = ({ id }: RequestSummary): string => requestRoute({ id });

  const columns: DataColumn<RequestSummary>[] = [
    {
      label: 'Request',
      cell: request => (
        <>
          <Inline>
            <Link href={hrefOf(request)} weight="bold" standalone>
              {requestTitle(request)}
            </Link>
            <DisruptionLabel disruption={request.disruption} />
            <EmergencyLabel request={request} />
          </Inline>
          {wide ? (
            <Text as="div" variant="body-small" color="secondary" truncate>
              {requestGist(request)}
            </Text>
          ) : (
            <Hint>
              {actorName(request.requester)}, <Time at={request.createdAt} />
            </Hint>
          )}
        </>
      ),
    },
    {
      label: 'State',
      width: '10.5rem',
      cell: request => <StatusLabel word={stateWord(request)} />,
    },
    ...(wide ? wideColumns : []),
  ];

  return (
    <DataTable
      label="Requests"
      columns={columns}
      items={props.requests}
      idOf={request => request.id}
      hrefOf={hrefOf}
    />
  );
}
