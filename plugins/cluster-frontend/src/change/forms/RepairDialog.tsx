import type { JSX } from 'react';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

/** An update that asks for nothing, whose plan lists what its run puts right. */
export function RepairDialog(props: DialogProps): JSX.Element {
  return (
    <RequestDialog
      {...props}
      title={`Repair ${props.cluster.name}`}
      description="Returns the cluster to its approved settings, after a run that did not finish or a server that is gone."
      intent={{ operation: 'update' }}
    />
  );
}
