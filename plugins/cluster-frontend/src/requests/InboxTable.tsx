import { useRouteRef } from '@backstage/core-plugin-api';
import { Flex, Link, useBreakpoint } from '@backstage/ui';
import type { RequestSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { describeCostChange } from '../plan/costWords';
import { disruptionWords } from '../plan/planWords';
import { requestRouteRef } from '../routes';
import { type DataColumn, DataTable } from '../ui/DataTable';
import { actorName } from '../ui/format';
import { Hint } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import styles from './InboxTable.module.css';
import { requestGist, requestTitle } from './requestTitle';
import { environmentWords } from './requestWords';
import { RiskLabels } from './RiskLabels';

const wideColumns: DataColumn<RequestSummary>[] = [
  {
    label: 'Environment',
    width: '9rem',
    cell: ({ environment }) => (
      <StatusLabel word={environmentWords[environment]} />
    ),
  },
  {
    label: 'Disruption',
    width: '9rem',
    cell: ({ disruption }) => (
      <StatusLabel word={disruptionWords[disruption]} />
    ),
  },
  {
    label: 'Monthly cost change',
    width: '11rem',
    cell: ({ cost }) => describeCostChange(cost),
  },
  {
    label: 'Requested',
    width: '9rem',
    cell: ({ createdAt, requester }) => (
      <>
        <Time at={createdAt} />
        <Hint>by {actorName(requester)}</Hint>
      </>
    ),
  },
];

/** Keeps the backend's order, which is the riskiest first. */
export function InboxTable(props: { requests: RequestSummary[] }): JSX.Element {
  const requestRoute = useRouteRef(requestRouteRef);
  const wide = useBreakpoint().up('lg');
  const hrefOf = ({ id }: RequestSummary): string => requestRoute({ id });

  const lead: DataColumn<RequestSummary> = {
    label: 'Request, riskiest first',
    cell: request => (
      <Flex direction="column" gap="1">
        <span>
          <Link href={hrefOf(request)} weight="bold" standalone>
            {requestTitle(request)}
          </Link>{' '}
          <span className={styles.target}>in {request.target}</span>
        </span>
        {!wide && <RiskLabels risk={request} />}
        <span className={styles.gist}>{requestGist(request)}</span>
        {!wide && (
          <Hint>
            Monthly cost change: {describeCostChange(request.cost)}
            <br />
            {actorName(request.requester)}, <Time at={request.createdAt} />
          </Hint>
        )}
      </Flex>
    ),
  };

  return (
    <DataTable
      label="Waiting requests"
      columns={wide ? [lead, ...wideColumns] : [lead]}
      items={props.requests}
      idOf={request => request.id}
      hrefOf={hrefOf}
    />
  );
}
