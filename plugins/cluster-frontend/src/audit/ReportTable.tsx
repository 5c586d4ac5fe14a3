import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text, useBreakpoint } from '@backstage/ui';
import type { ReportRow } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { stateWord } from '../requests/requestWords';
import { auditRouteRef } from '../routes';
import { type DataColumn, DataTable } from '../ui/DataTable';
import { actorName, readable, shortName } from '../ui/format';
import { Hint, Inline } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import styles from './audit.module.css';
import { describeGrounds, kindWords } from './auditWords';
import { formatUtc } from './period';
import { RequestLink } from './RequestLink';

function Change({ row }: { row: ReportRow }): JSX.Element {
  const { cluster, environment, owner, summary } = row;
  return (
    <div className={styles.lines}>
      <Text weight="bold">{cluster}</Text>
      <span>{readable(summary)}</span>
      <Hint>
        {[environment, owner && shortName(owner)].filter(Boolean).join(' · ')}
      </Hint>
    </div>
  );
}

function Grounds({ row }: { row: ReportRow }): JSX.Element {
  const word = kindWords[row.kind];
  return (
    <div className={styles.lines}>
      <StatusLabel
        word={row.reviewedBy ? { ...word, tone: 'warning' } : word}
      />
      {describeGrounds(row).map(line => (
        <Hint key={line}>{line}</Hint>
      ))}
      {row.approvedIn && (
        <RequestLink id={row.approvedIn} small>
          In an earlier request
        </RequestLink>
      )}
    </div>
  );
}

function Request({ row }: { row: ReportRow }): JSX.Element {
  const { requestId, requester, state } = row;
  const auditRoute = useRouteRef(auditRouteRef);
  if (!requestId) {
    return <Hint>No request</Hint>;
  }
  const entries = new URLSearchParams({ view: 'log', requestId });
  return (
    <div className={styles.lines}>
      {state && <StatusLabel word={stateWord({ state })} />}
      {requester && <Hint>Asked by {actorName(requester)}</Hint>}
      <Inline>
        <RequestLink id={requestId} small>
          Request
        </RequestLink>
        <Link href={`${auditRoute()}?${entries}`} variant="body-small">
          Log entries
        </Link>
      </Inline>
    </div>
  );
}

const wideColumns: DataColumn<ReportRow>[] = [
  { label: 'Change', cell: row => <Change row={row} /> },
  { label: 'Allowed', width: '26%', cell: row => <Grounds row={row} /> },
  { label: 'Request', width: '18%', cell: row => <Request row={row} /> },
  { label: 'Time (UTC)', width: '17%', cell: ({ at }) => formatUtc(at) },
];

const narrowColumns: DataColumn<ReportRow>[] = [
  {
    label: 'Change',
    cell: row => (
      <div className={styles.lines}>
        <Change row={row} />
        <Hint>{formatUtc(row.at)}</Hint>
        <div className={styles.pair}>
          <Grounds row={row} />
          <Request row={row} />
        </div>
      </div>
    ),
  },
];

export function ReportTable({ rows }: { rows: ReportRow[] }): JSX.Element {
  return (
    <DataTable
      label="Changes"
      columns={useBreakpoint().up('md') ? wideColumns : narrowColumns}
      items={rows}
      idOf={({ sequence }) => `${sequence}`}
    />
  );
}
