import type { JSX } from 'react';
import { declarationOf } from '../../targets/providers';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

export function ReleaseDialog(props: DialogProps): JSX.Element {
  const stateFile = declarationOf(props.cluster.provider)?.stateFile;
  return (
    <RequestDialog
      {...props}
      title={`Release ${props.cluster.name}`}
      description={
        stateFile
          ? `The cluster keeps running, but leaves the inventory. Slipway discards its ${stateFile} and the credentials that it holds. Download a kubeconfig first: to adopt the cluster again, you need a ${stateFile} of your own.`
          : 'The cluster keeps running, and Slipway only watches it. It can be adopted again.'
      }
      intent={{ operation: 'release' }}
    />
  );
}
