import type { JSX } from 'react';
import { declarationOf } from '../../targets/providers';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

function effectOn(provider: string): string {
  const { stateFile, soleCopy } = declarationOf(provider) ?? {};
  if (soleCopy) {
    return `The cluster keeps running, but leaves the inventory for good. Slipway discards ${soleCopy}. Set up your own sign-in to the cluster first.`;
  }
  return stateFile
    ? `The cluster keeps running, but leaves the inventory. Slipway discards its ${stateFile} and the credentials that it holds. Download a kubeconfig first: to adopt the cluster again, you need a ${stateFile} of your own.`
    : 'The cluster keeps running, and Slipway only watches it. It can be adopted again.';
}

export function ReleaseDialog(props: DialogProps): JSX.Element {
  return (
    <RequestDialog
      {...props}
      title={`Release ${props.cluster.name}`}
      description={effectOn(props.cluster.provider)}
      intent={{ operation: 'release' }}
    />
  );
}
