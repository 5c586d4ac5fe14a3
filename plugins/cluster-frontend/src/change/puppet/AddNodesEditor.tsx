import { puppetOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import {
  HostListInput,
  allowedHostsHint,
} from '../../form/puppet/editors/HostListInput';
import { HostPages } from '../../form/puppet/editors/HostPages';
import { listAt } from '../../form/spec/paths';
import { useTargetOptions } from '../../form/useTargetOptions';
import type { SpecEditorProps } from '../types';

export function AddNodesEditor(props: SpecEditorProps): JSX.Element {
  const offer = useTargetOptions(props.target, puppetOptionsSchema).data;
  // By position, since a name that is being typed may pass through that of an old host.
  const old = listAt(props.opened, 'hosts').length;
  return (
    <>
      <HostListInput
        {...props}
        hint={`A full name on each line. Each joins at its next Puppet run. ${allowedHostsHint(offer)}`}
        example="node3.example.com"
      />
      <HostPages {...props} from={old} />
    </>
  );
}
