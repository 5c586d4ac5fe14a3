import type { PuppetOptions } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import type { EditorProps } from '../../spec/editor';
import { HostListInput, allowedHostsHint } from './HostListInput';
import { HostPages } from './HostPages';

export function HostsEditor(
  props: EditorProps & { offer: PuppetOptions | undefined },
): JSX.Element {
  return (
    <>
      <HostListInput
        {...props}
        hint={`A full name on each line, then "server" or "node". Without a role, a host is a node. An odd number of them, up to seven, are servers. ${allowedHostsHint(props.offer)}`}
        example={'cp1.example.com server\nnode1.example.com'}
      />
      <HostPages {...props} />
    </>
  );
}
