import { Button } from '@backstage/ui';
import type { Cluster } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';

/** Opens a dialog that files a request. Those who may not file one do not see it. */
export function ChangeButton(props: {
  cluster: Cluster;
  label: string;
  dialog(onClose: () => void): JSX.Element;
}): JSX.Element | null {
  const [open, setOpen] = useState(false);
  if (!props.cluster.can.change.allowed) {
    return null;
  }
  return (
    <>
      <Button variant="secondary" onPress={() => setOpen(true)}>
        {props.label}
      </Button>
      {open && props.dialog(() => setOpen(false))}
    </>
  );
}
