import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { Item, Row } from '../../inputs/layout';
import { bindText } from '../../spec/editor';
import { listAt, withValues } from '../../spec/paths';
import { paths } from '../paths';
import type { OpenShiftEditorProps } from './props';
import { RangesInput } from './RangesInput';

const exposures = {
  External: 'Public: addresses on the internet',
  Internal: 'Internal: addresses in the VPC only',
};

const doors = [
  {
    path: 'sourceRanges.api',
    label: 'API source ranges',
    hint: 'Include the address that the portal calls from, since it finishes the install and watches the cluster.',
  },
  {
    path: 'sourceRanges.ingress',
    label: 'Application source ranges',
    hint: 'Ports 80 and 443, also for the console. For everyone, write 0.0.0.0/0.',
  },
  {
    path: 'sourceRanges.ssh',
    label: 'SSH source ranges',
    hint: 'To the bootstrap machine, during the install. Leave it empty for nobody.',
  },
];

export function ExposureEditor(props: OpenShiftEditorProps): JSX.Element {
  const { spec, onChange, offer, findings } = props;
  return (
    <Item
      title="Who can reach it"
      summary="Ranges such as 203.0.113.0/24, with commas between. They become firewall rules in the shared VPC."
    >
      <ChoiceInput
        {...bindText(props, paths.publish)}
        label="Exposure"
        hint="Neither this nor the ranges can be changed later."
        choices={offer?.publish.map(id => ({ id, label: exposures[id] }))}
      />
      <Row>
        {doors.map(({ path, ...words }) => (
          <RangesInput
            {...words}
            key={path}
            value={listAt(spec, path).map(String)}
            onChange={ranges => onChange(withValues(spec, { [path]: ranges }))}
            findings={findingsAt(findings, path)}
          />
        ))}
      </Row>
    </Item>
  );
}
