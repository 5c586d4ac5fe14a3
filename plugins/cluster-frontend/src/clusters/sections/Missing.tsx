import type { Cluster } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { RequestDialog } from '../../change';
import { shortName } from '../../ui/format';
import { Notice } from '../../ui/Notice';
import { ChangeButton } from '../ChangeButton';

export function Missing({ cluster }: { cluster: Cluster }): JSX.Element | null {
  const { name, owner, status } = cluster;
  if (status.phase !== 'missing') {
    return null;
  }
  return (
    <Notice
      status="danger"
      title={`Next move: the owner, ${shortName(owner)}`}
      action={
        <ChangeButton
          cluster={cluster}
          label="Clear it from the inventory"
          dialog={onClose => (
            <RequestDialog
              cluster={cluster}
              title={`Clear ${name} from the inventory`}
              intent={{ operation: 'delete' }}
              onClose={onClose}
            />
          )}
        />
      }
    >
      Clear the cluster from the inventory, which frees its name. To have it
      back, first download its last spec under Export, and afterwards request a
      new cluster from that file.
    </Notice>
  );
}
