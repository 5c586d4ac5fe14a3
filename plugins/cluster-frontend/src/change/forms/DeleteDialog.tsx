import type { JSX } from 'react';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

export function DeleteDialog(props: DialogProps): JSX.Element {
  return (
    <RequestDialog
      {...props}
      title={`Delete ${props.cluster.name}`}
      description="Once the request is approved, by vote or by a policy rule, it cannot be undone."
      intent={{ operation: 'delete' }}
    />
  );
}
