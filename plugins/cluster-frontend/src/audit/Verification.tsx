import { useApi } from '@backstage/core-plugin-api';
import { Alert, Button, Text } from '@backstage/ui';
import { RiShieldCheckLine } from '@remixicon/react';
import type { Verification as Result } from '@slipway/plugin-cluster-common';
import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { Failure } from '../form/Failure';
import { Section } from '../ui/layout';
import { formatUtc } from './period';

function Outcome({ result }: { result: Result }): JSX.Element {
  const { ok, entries, firstBad, checkpoint } = result;
  const sound = `${entries.toLocaleString('en')} ${entries === 1 ? 'entry is' : 'entries are'} sound.`;
  if (!ok) {
    return (
      <Alert
        role="alert"
        status="danger"
        icon
        title={`The log does not verify${firstBad ? ` at entry ${firstBad.sequence}` : ''}`}
        description={`${firstBad?.cause ?? ''} ${sound} The approvers have been told. Keep a dump of the database and your earlier exports.`}
      />
    );
  }
  const signed = checkpoint
    ? `The newest signed checkpoint is at entry ${checkpoint.sequence}, of ${formatUtc(checkpoint.at)} UTC.`
    : 'No checkpoint has been signed yet.';
  return (
    <Alert
      role="status"
      status="success"
      icon
      title="The log verifies"
      description={`${sound} ${signed}`}
    />
  );
}

export function Verification(): JSX.Element {
  const api = useApi(clusterApiRef);
  const { mutate, isPending, data, error } = useMutation({
    mutationFn: () => api.verifyAudit(),
  });
  return (
    <Section title="Verify in the portal">
      <Text as="p">
        The portal checks that each entry follows from the one before, and that
        the signed checkpoints agree. For a check that does not trust the
        portal, verify an export.
      </Text>
      <div>
        <Button
          iconStart={<RiShieldCheckLine aria-hidden />}
          isPending={isPending}
          onPress={() => mutate()}
        >
          Verify
        </Button>
      </div>
      {error && <Failure title="The check could not be made" error={error} />}
      {data && <Outcome result={data} />}
    </Section>
  );
}
