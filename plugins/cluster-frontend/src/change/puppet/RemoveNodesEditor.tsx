import { Text } from '@backstage/ui';
import difference from 'lodash/difference';
import type { JSX } from 'react';
import { findingsAt } from '../../form/findings';
import { plainChoices } from '../../form/inputs/choices';
import { ChoicesInput } from '../../form/inputs/ChoicesInput';
import { hostNames, hostsOf } from '../../form/puppet/hiera';
import type { SpecEditorProps } from '../types';

export function RemoveNodesEditor({
  opened,
  spec,
  onChange,
  findings,
}: SpecEditorProps): JSX.Element {
  const hosts = hostsOf(opened);
  const nodes = hostNames(opened, 'node');
  if (nodes.length === 0) {
    return (
      <Text color="secondary">
        This cluster has only servers, which cannot be removed.
      </Text>
    );
  }
  return (
    <ChoicesInput
      label="Nodes to remove"
      hint="Each is drained, and stops Kubernetes at its next Puppet run. It still knows the bootstrap token, so rotate that afterwards."
      orientation="vertical"
      choices={plainChoices(nodes)}
      value={difference(hostNames(opened), hostNames(spec))}
      onChange={(leaving = []) =>
        onChange({
          ...spec,
          hosts: hosts.filter(({ name }) => !leaving.includes(`${name}`)),
        })
      }
      findings={findingsAt(findings, 'hosts')}
    />
  );
}
