import { type JSX, useState } from 'react';
import { findingsAt } from '../../form/findings';
import { OwnerInput } from '../../form/inputs/OwnerInput';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

export function HandOverDialog(props: DialogProps): JSX.Element {
  const { cluster, earlier } = props;
  const [opened] = useState(cluster.owner);
  const [owner, setOwner] = useState<string | undefined>(
    earlier?.intent.owner ?? opened,
  );
  return (
    <RequestDialog
      {...props}
      title={`Hand ${cluster.name} over to another team`}
      description="A member of that team must approve too. From then on it is they who change the cluster and download its kubeconfigs."
      intent={owner === opened ? undefined : { operation: 'update', owner }}
    >
      {findings => (
        <OwnerInput
          anyGroup
          value={owner}
          onChange={setOwner}
          findings={findingsAt(findings, 'owner')}
        />
      )}
    </RequestDialog>
  );
}
