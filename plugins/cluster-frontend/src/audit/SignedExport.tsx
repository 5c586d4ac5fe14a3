import { Text } from '@backstage/ui';
import type { Profile } from '@slipway/plugin-cluster-common';
import { DateTime } from 'luxon';
import { type JSX, useState } from 'react';
import { Code } from '../ui/Code';
import { CopyableCode } from '../ui/FileView';
import { Hint, Inline, Section } from '../ui/layout';
import { DownloadButton } from '../ui/DownloadButton';

export function SignedExport({ can }: Pick<Profile, 'can'>): JSX.Element {
  // Or the browser would rename the files, and the command would find old ones.
  const [stamp] = useState(() => DateTime.utc().toFormat('yyyyMMdd-HHmmss'));
  const log = `slipway-audit-${stamp}.jsonl`;
  const keys = `slipway-audit-${stamp}.pem`;
  return (
    <Section title="Verify an export">
      <Text as="p">
        The export is the whole log as JSON Lines, and ends in a fresh signed
        checkpoint. Verifying it takes only the public key.
      </Text>
      <Inline>
        <DownloadButton
          label="Download the signed log"
          verdict={can.exportAudit}
          download={{ fileName: log, fetch: api => api.downloadAuditLog() }}
        />
        <DownloadButton
          label="Download the public key"
          download={{ fileName: keys, fetch: api => api.downloadAuditKeys() }}
        />
      </Inline>
      <div>
        <Text as="p">
          Then run the command that comes with the backend package:
        </Text>
        <CopyableCode
          label="the command"
          content={`slipway-verify-audit ~/Downloads/${log} --key ~/Downloads/${keys}`}
        />
      </div>
      <Hint>
        Keep the key and the export outside the portal. Give that export to a
        later check as <Code>--checkpoint</Code>, and it also shows whether the
        log was cut short or signed anew.
      </Hint>
    </Section>
  );
}
