import type { MachineRole } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoicesInput } from '../../inputs/ChoicesInput';
import { listAt, withValues } from '../../spec/paths';
import type { OpenStackEditorProps } from './props';

const roleLabels: Record<MachineRole, string> = {
  controlplane: 'Control plane',
  etcd: 'etcd',
  worker: 'Worker',
  'salt-master': 'Salt Master',
};

/** The roles of the pool or server at `item`. */
export function RolesInput(
  props: OpenStackEditorProps & { item: string },
): JSX.Element {
  const { spec, onChange, findings, distribution } = props;
  const path = `${props.item}.roles`;
  return (
    <ChoicesInput
      label="Roles"
      choices={distribution.roles.map(id => ({ id, label: roleLabels[id] }))}
      value={listAt(spec, path).map(String)}
      onChange={roles => onChange(withValues(spec, { [path]: roles }))}
      findings={findingsAt(findings, path)}
    />
  );
}
