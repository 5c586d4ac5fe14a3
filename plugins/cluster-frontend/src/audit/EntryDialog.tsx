import { Dialog, DialogBody, DialogHeader, Flex, Text } from '@backstage/ui';
import type { AuditEntry } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { CampaignLink } from '../campaigns/CampaignLink';
import { FactList } from '../ui/FactList';
import { FileView } from '../ui/FileView';
import { actorName, shortName } from '../ui/format';
import styles from './audit.module.css';
import { entryFacts } from './entryFacts';
import { formatUtc } from './period';
import { RequestLink } from './RequestLink';

export function EntryDialog(props: {
  entry: AuditEntry;
  onClose(): void;
}): JSX.Element {
  const { entry, onClose } = props;
  const { sequence, event, owner, requestId, campaignId } = entry;
  return (
    <Dialog isOpen onOpenChange={onClose} width={820}>
      <DialogHeader>
        Entry {sequence}: {event}
      </DialogHeader>
      <DialogBody>
        <Flex direction="column" gap="4" p="2">
          <Text as="p" className={styles.text}>
            {entry.message}
          </Text>
          <FactList
            facts={[
              { label: 'Time (UTC)', value: formatUtc(entry.at) },
              { label: 'Actor', value: actorName(entry.actor) },
              { label: 'Owner', value: owner && shortName(owner) },
              { label: 'Environment', value: entry.environment },
              { label: 'Cluster', value: entry.cluster, wide: true },
              {
                label: 'Request',
                wide: true,
                value: requestId && (
                  <RequestLink id={requestId}>{requestId}</RequestLink>
                ),
              },
              {
                label: 'Campaign',
                wide: true,
                value: campaignId && (
                  <CampaignLink id={campaignId}>{campaignId}</CampaignLink>
                ),
              },
              ...entryFacts(entry).map(fact => ({ ...fact, wide: true })),
            ]}
          />
          <FileView
            name={`entry-${sequence}.json`}
            content={JSON.stringify(entry, null, 2)}
          />
        </Flex>
      </DialogBody>
    </Dialog>
  );
}
