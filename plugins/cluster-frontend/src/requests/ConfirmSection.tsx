import { useApi } from '@backstage/core-plugin-api';
import { Button, Text } from '@backstage/ui';
import type {
  ClusterRequest,
  Confirmation,
} from '@slipway/plugin-cluster-common';
import { type JSX, useId } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { Failure } from '../form/Failure';
import { readable } from '../ui/format';
import { Hint, Section } from '../ui/layout';
import { useSending } from './useSending';

/** Asks for what Slipway cannot see for itself. */
export function ConfirmSection(props: {
  request: ClusterRequest;
  confirmation: Confirmation;
}): JSX.Element {
  const { request, confirmation } = props;
  const { allowed, reason } = request.can.confirm;
  const step = request.steps.find(({ id }) => id === confirmation.stepId);
  const api = useApi(clusterApiRef);
  const id = useId();
  const sending = useSending(() => api.confirm(request.id, confirmation));
  return (
    <Section title="Confirmation">
      <Text as="p" weight="bold" id={`${id}-statement`}>
        {confirmation.statement}
      </Text>
      <Hint>
        <span id={`${id}-hint`}>
          {reason
            ? readable(reason)
            : `Confirm only if you know that this is so. It goes into the audit log in your name, and lets "${step?.title}" start.`}
        </span>
      </Hint>
      {sending.error && (
        <Failure title="Nothing was confirmed" error={sending.error} />
      )}
      <div>
        <Button
          isDisabled={!allowed}
          isPending={sending.isPending}
          aria-describedby={`${id}-statement ${id}-hint`}
          onPress={() => sending.mutate()}
        >
          Confirm
        </Button>
      </div>
    </Section>
  );
}
