import { Dialog, DialogBody, DialogHeader, Text } from '@backstage/ui';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useCluster } from '../api/queries';
import { RequestDialog } from '../change';
import { Loaded } from '../ui/Loaded';

/** Files an ordinary deletion for what a failed request left. */
export function CleanUpDialog(props: {
  request: ClusterRequest;
  onClose(): void;
}): JSX.Element {
  const { request, onClose } = props;
  const query = useCluster(request);
  const title = `Delete ${request.name}`;
  return query.data ? (
    <RequestDialog
      cluster={query.data}
      title={title}
      description="This deletes the whole cluster, not only what the failed request did. Nothing is touched until it is approved."
      intent={{ operation: 'delete' }}
      onClose={onClose}
    />
  ) : (
    <Dialog isOpen onOpenChange={onClose}>
      <DialogHeader>{title}</DialogHeader>
      <DialogBody>
        <Loaded query={query} what="the cluster">
          {() => <Text as="p">The cluster no longer exists.</Text>}
        </Loaded>
      </DialogBody>
    </Dialog>
  );
}
