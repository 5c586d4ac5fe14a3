import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text, useBreakpoint } from '@backstage/ui';
import type { RequestSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { requestRouteRef } from '../routes';
import { TargetName } from '../targets/TargetName';
import { type DataColumn, DataTable } from '../ui/DataTable';
import { shortName } from '../ui/format';
import { Hint } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { requestTitle, requestWords } from './requestWords';

const wideColumns: DataColumn<RequestSummary>[] = [
  {
    label: 'Target',
    width: '26%',
    cell: ({ target }) => <TargetName name={target} />,
  },
  {
    label: 'Requested by',
    width: '15%',
    cell: ({ requester, owner }) => (
      <>
        {shortName(requester)}
        <Hint>for {shortName(owner)}</Hint>
      </>
    ),
  },
  {
    label: 'Requested',
    width: '14%',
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
          <Link href={hrefOf(request)} weight="bold" standalone>
            {requestTitle(request)}
          </Link>
          {wide ? (
            <Text as="div" variant="body-small" color="secondary" truncate>
              {request.reason}
            </Text>
          ) : (
            <Hint>
              {shortName(request.requester)}, <Time at={request.createdAt} />
            </Hint>
          )}
        </>
      ),
    },
    {
      label: 'State',
      width: '10.5rem',
      cell: ({ state }) => <StatusLabel word={requestWords[state]} />,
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
