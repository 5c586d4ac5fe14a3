import { Alert } from '@backstage/ui';
import {
  type Cluster,
  applyPatch,
  differencesBetween,
} from '@slipway/plugin-cluster-common';
import isEqual from 'lodash/isEqual';
import { type JSX, useState } from 'react';
import { useRequest } from '../api/queries';
import { Failure } from '../form/Failure';
import { AdoptDialog } from './forms/AdoptDialog';
import { CredentialsDialog } from './forms/CredentialsDialog';
import { DeleteDialog } from './forms/DeleteDialog';
import { EndDateDialog } from './forms/EndDateDialog';
import { EnvironmentDialog } from './forms/EnvironmentDialog';
import { HandOverDialog } from './forms/HandOverDialog';
import { ReleaseDialog } from './forms/ReleaseDialog';
import { SpecDialog } from './forms/SpecDialog';
import { YamlDialog } from './forms/YamlDialog';
import { providerFormsOf } from './providerForms';
import { RequestDialog } from './RequestDialog';
import type { ClusterIntent, DialogComponent, DialogProps } from './types';

/** By an intent's operation, and for an update by its fields. */
const dialogs = new Map<string, DialogComponent>([
  ['adopt', AdoptDialog],
  ['release', ReleaseDialog],
  ['delete', DeleteDialog],
  ['expiresAt', EndDateDialog],
  ['owner', HandOverDialog],
  ['environment', EnvironmentDialog],
  ['patch', YamlDialog],
]);
const updateFields = [
  'patch',
  'expiresAt',
  'owner',
  'environment',
  'action',
] as const;

/** The form that has an input for all that the intent asks. If none has, it is filed as it was. */
function dialogFor(cluster: Cluster, intent: ClusterIntent): DialogComponent {
  const asked =
    intent.operation === 'update'
      ? updateFields.filter(field => intent[field] !== undefined).join()
      : intent.operation;
  const { specForms, credentialsPatch } = providerFormsOf(cluster);
  if (asked === 'patch' && isEqual(intent.patch, credentialsPatch))
    return CredentialsDialog;
  const edits = differencesBetween(
    cluster.spec,
    applyPatch(cluster.spec, intent.patch ?? {}),
  );
  const form = specForms.find(({ fields, makes }) =>
    edits.every(edit => fields.test(edit.path) && (makes?.(edit) ?? true)),
  );
  if (asked === 'patch' && edits.length > 0 && form) {
    return props => <SpecDialog {...props} form={form} />;
  }
  return (
    dialogs.get(asked) ??
    (props => (
      <RequestDialog
        {...props}
        title={`Resubmit the request for ${cluster.name}`}
        intent={intent}
      />
    ))
  );
}

function RefilledDialog(props: Required<DialogProps>): JSX.Element {
  const [Dialog] = useState(() =>
    dialogFor(props.cluster, props.earlier.intent),
  );
  return <Dialog {...props} />;
}

/** Opens the form of an earlier request, filled with what it asked. */
export function Resubmission({
  requestId,
  ...props
}: DialogProps & { requestId: string }): JSX.Element | null {
  const { data: request, error, refetch } = useRequest(requestId);
  if (!request) {
    return (
      error && (
        <Failure
          title="The request to resubmit could not be loaded"
          error={error}
          onRetry={refetch}
        />
      )
    );
  }
  const { target, name } = props.cluster;
  return request.target === target && request.name === name ? (
    <RefilledDialog {...props} earlier={request} />
  ) : (
    <Alert
      role="alert"
      status="warning"
      icon
      title="The request to resubmit is for another cluster."
    />
  );
}
