import type { Cluster } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';
import { GuardedButton } from '../ui/GuardedButton';

/** Opens a dialog that files a request. */
export function ChangeButton(props: {
  cluster: Cluster;
  label: string;
  dialog(onClose: () => void): JSX.Element;
}): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <GuardedButton
        verdict={props.cluster.can.change}
        variant="secondary"
        onPress={() => setOpen(true)}
      >
        {props.label}
      </GuardedButton>
      {open && props.dialog(() => setOpen(false))}
    </>
  );
}
