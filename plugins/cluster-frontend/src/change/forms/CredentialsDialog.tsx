import type { JSX } from 'react';
import { providerFormsOf } from '../providerForms';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

export function CredentialsDialog(props: DialogProps): JSX.Element {
  const { credentialsPatch: patch } = providerFormsOf(props.cluster);
  return (
    <RequestDialog
      {...props}
      title={`Update the credentials of ${props.cluster.name}`}
      description="Writes the target's present credentials, after the platform team has changed them. The cluster's settings stay as they are."
      intent={{ operation: 'update', patch }}
    />
  );
}
