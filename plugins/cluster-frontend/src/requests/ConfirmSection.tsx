import { useApi } from '@backstage/core-plugin-api';
import { Text } from '@backstage/ui';
import type {
  ClusterRequest,
  Confirmation,
} from '@slipway/plugin-cluster-common';
import { type JSX, useId } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { Failure } from '../form/Failure';
import { GuardedButton } from '../ui/GuardedButton';
import { Hint, Section } from '../ui/layout';
import { useSending } from './useSending';

/** Asks for what Slipway cannot see for itself. */
export function ConfirmSection(props: {
  request: ClusterRequest;
  confirmation: Confirmation;
}): JSX.Element {
  const { request, confirmation } = props;
  const step = request.steps.find(({ id }) => id === confirmation.stepId);
  const api = useApi(clusterApiRef);
  const statementId = useId();
  const sending = useSending(() => api.confirm(request.id, confirmation));
  return (
    <Section title="Confirmation">
      <Text as="p" weight="bold" id={statementId}>
        {confirmation.statement}
      </Text>
      <Hint>
        Confirm only what you know to be so. It goes into the audit log in your
        name, and lets "{step?.title}" start.
      </Hint>
      {sending.error && (
        <Failure title="Nothing was confirmed" error={sending.error} />
      )}
      <div>
        <GuardedButton
          verdict={request.can.confirm}
          isPending={sending.isPending}
          aria-describedby={statementId}
          onPress={() => sending.mutate()}
        >
          Confirm
        </GuardedButton>
      </div>
    </Section>
  );
}
