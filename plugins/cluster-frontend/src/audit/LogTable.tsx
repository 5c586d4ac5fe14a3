import { Button, useBreakpoint } from '@backstage/ui';
import type { AuditEntry } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';
import { CampaignLink } from '../campaigns/CampaignLink';
import { Code } from '../ui/Code';
import { type DataColumn, DataTable } from '../ui/DataTable';
import { actorName } from '../ui/format';
import { Hint, Inline } from '../ui/layout';
import styles from './audit.module.css';
import { EntryDialog } from './EntryDialog';
import { formatUtc } from './period';
import { RequestLink } from './RequestLink';

function Event({ entry }: { entry: AuditEntry }): JSX.Element {
  return (
    <div className={styles.lines}>
      <span className={styles.message}>{entry.message}</span>
      <Hint>
        <Code>{entry.event}</Code>
      </Hint>
    </div>
  );
}

function Subject({ entry }: { entry: AuditEntry }): JSX.Element {
  const { cluster, environment, requestId, campaignId } = entry;
  return (
    <div className={styles.lines}>
      {cluster}
      <Inline>
        {environment && <Hint>{environment}</Hint>}
        {requestId && (
          <RequestLink id={requestId} small>
            Request
          </RequestLink>
        )}
        {campaignId && (
          <CampaignLink id={campaignId} variant="body-small">
            Campaign
          </CampaignLink>
        )}
      </Inline>
    </div>
  );
}

const wideColumns: DataColumn<AuditEntry>[] = [
  { label: 'Event', cell: entry => <Event entry={entry} /> },
  { label: 'Actor', width: '13%', cell: ({ actor }) => actorName(actor) },
  { label: 'Cluster', width: '23%', cell: entry => <Subject entry={entry} /> },
  { label: 'Time (UTC)', width: '17%', cell: ({ at }) => formatUtc(at) },
];

const narrowColumns: DataColumn<AuditEntry>[] = [
  {
    label: 'Event',
    cell: entry => (
      <div className={styles.lines}>
        <Event entry={entry} />
        <Subject entry={entry} />
        <Hint>
          {actorName(entry.actor)} · {formatUtc(entry.at)}
        </Hint>
      </div>
    ),
  },
];

export function LogTable({ entries }: { entries: AuditEntry[] }): JSX.Element {
  const [opened, setOpened] = useState<AuditEntry>();
  const details: DataColumn<AuditEntry> = {
    label: 'Entry',
    width: '6rem',
    cell: entry => (
      <Button
        variant="secondary"
        aria-label={`Details of entry ${entry.sequence}`}
        onPress={() => setOpened(entry)}
      >
        Details
      </Button>
    ),
  };
  const columns = useBreakpoint().up('md') ? wideColumns : narrowColumns;
  return (
    <>
      <DataTable
        label="Entries"
        columns={[...columns, details]}
        items={entries}
        idOf={({ sequence }) => `${sequence}`}
      />
      {opened && (
        <EntryDialog entry={opened} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
