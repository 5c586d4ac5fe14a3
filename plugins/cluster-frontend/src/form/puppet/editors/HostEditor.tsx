import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { FindingNote } from '../../inputs/FindingNote';
import { Item, Row } from '../../inputs/layout';
import { TextInput } from '../../inputs/TextInput';
import { type EditorProps, bindText } from '../../spec/editor';
import { isObject, valueAt, withoutItem } from '../../spec/paths';

const roles = [
  {
    id: 'server',
    label: 'Server',
    description: 'Runs the control plane and etcd',
  },
  { id: 'node', label: 'Node', description: 'Runs workloads' },
];

export function HostEditor(
  props: EditorProps & { index: number },
): JSX.Element {
  const { spec, onChange, findings, index } = props;
  const path = `hosts[${index}]`;
  const name = bindText(props, `${path}.name`);
  const role = bindText(props, `${path}.role`);
  const certname = bindText(props, `${path}.certname`);
  const beside = [name, role, certname].flatMap(input => input.findings);
  const hiera = valueAt(spec, `${path}.hiera`);
  const ownKeys = isObject(hiera) ? Object.keys(hiera) : [];
  return (
    <Item
      title={`Host: ${name.value || 'unnamed'}`}
      summary={ownKeys.length > 0 ? `Sets ${ownKeys.join(', ')}` : undefined}
      onRemove={() => onChange(withoutItem(spec, 'hosts', index))}
    >
      <Row>
        <TextInput {...name} label="Full name" />
        <ChoiceInput {...role} label="Role" choices={roles} />
        <TextInput
          {...certname}
          label="Certname"
          placeholder="The same as its name"
        />
      </Row>
      {findingsAt(findings, path)
        .filter(finding => !beside.includes(finding))
        .map((finding, position) => (
          <FindingNote key={position} {...finding} />
        ))}
    </Item>
  );
}
