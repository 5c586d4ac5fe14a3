import type { PuppetOptions } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import type { EditorProps } from '../../spec/editor';
import { listAt } from '../../spec/paths';
import { HostEditor } from './HostEditor';
import { HostListInput, allowedHostsHint } from './HostListInput';

export function HostsEditor(
  props: EditorProps & { offer: PuppetOptions | undefined },
): JSX.Element {
  return (
    <>
      <HostListInput
        {...props}
        hint={`A full name on each line, then "server" or "node". Without a role, a host is a node. One, three or five are servers. ${allowedHostsHint(props.offer)}`}
        example={'cp1.example.com server\nnode1.example.com'}
      />
      {listAt(props.spec, 'hosts').map((_, index) => (
        <HostEditor key={index} {...props} index={index} />
      ))}
    </>
  );
}
