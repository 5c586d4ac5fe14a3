import { useApi } from '@backstage/core-plugin-api';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { ConfirmDialog } from './ConfirmDialog';
import { type ConfirmedAction, confirmations } from './requestActions';
import { requestTitle } from './requestTitle';

export function ActionDialog({
  action,
  request,
  ...dialog
}: {
  action: ConfirmedAction;
  request: ClusterRequest;
  onDone(): void;
  onClose(): void;
}): JSX.Element {
  const api = useApi(clusterApiRef);
  const { send, ...wording } = confirmations[action];
  return (
    <ConfirmDialog
      {...dialog}
      wording={wording}
      subject={{
        title: `${requestTitle(request)} in ${request.target}`,
        risk: request,
        digest: request.plan.digest,
        changes: request.plan.changes,
        phrase: { text: request.name, name: "the cluster's name" },
      }}
      send={text => send(api, request, text)}
    />
  );
}
