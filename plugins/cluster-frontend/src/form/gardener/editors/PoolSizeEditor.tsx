import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { ChoicesInput } from '../../inputs/ChoicesInput';
import { CountInput } from '../../inputs/CountInput';
import { Row } from '../../inputs/layout';
import { bindNumber, bindText } from '../../spec/editor';
import { listAt, textAt, withValues } from '../../spec/paths';
import { machineChoices } from '../choices';
import { withMachineType } from '../edits';
import { profileOf, regionOf } from '../shoot';
import type { PoolEditorProps } from './props';

export function MachineTypeEditor(props: PoolEditorProps): JSX.Element {
  const { spec, onChange, options, pool } = props;
  const types = profileOf(spec, options)?.machineTypes;
  return (
    <ChoiceInput
      {...bindText(props, `${pool}.machine.type`)}
      label="Machine type"
      choices={types && machineChoices(types)}
      onChange={id => {
        const type = types?.find(({ name }) => name === id);
        if (type) onChange(withMachineType(spec, pool, type));
      }}
    />
  );
}

export function NodeCountEditor(
  props: Omit<PoolEditorProps, 'options'>,
): JSX.Element {
  return (
    <>
      <CountInput
        {...bindNumber(props, `${props.pool}.minimum`)}
        label="Minimum nodes"
      />
      <CountInput
        {...bindNumber(props, `${props.pool}.maximum`)}
        label="Maximum nodes"
      />
    </>
  );
}

export function ZonesEditor(props: PoolEditorProps): JSX.Element {
  const { spec, onChange, options, findings, pool } = props;
  const machineType = textAt(spec, `${pool}.machine.type`);
  const zones = `${pool}.zones`;
  return (
    <ChoicesInput
      label="Zones"
      choices={regionOf(spec, options)?.zones.map(
        ({ name, unavailableMachineTypes }) => ({
          id: name,
          label: unavailableMachineTypes.some(type => type === machineType)
            ? `${name} (lacks this machine type)`
            : name,
        }),
      )}
      value={listAt(spec, zones).map(String)}
      onChange={chosen => onChange(withValues(spec, { [zones]: chosen }))}
      findings={findingsAt(findings, zones)}
    />
  );
}

export function PoolSizeEditor(props: PoolEditorProps): JSX.Element {
  return (
    <>
      <Row>
        <MachineTypeEditor {...props} />
        <NodeCountEditor {...props} />
      </Row>
      <ZonesEditor {...props} />
    </>
  );
}
