import type { JSX } from 'react';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

export function DeleteDialog(props: DialogProps): JSX.Element {
  return (
    <RequestDialog
      {...props}
      title={`Delete ${props.cluster.name}`}
      description="Nothing is touched until the request is approved. After that, it cannot be undone."
      intent={{ operation: 'delete' }}
    />
  );
}
