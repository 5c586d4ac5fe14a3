import type { JSX } from 'react';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

export function ReleaseDialog(props: DialogProps): JSX.Element {
  return (
    <RequestDialog
      {...props}
      title={`Release ${props.cluster.name}`}
      description="The cluster keeps running, and Slipway only watches it. It can be adopted again."
      intent={{ operation: 'release' }}
    />
  );
}
