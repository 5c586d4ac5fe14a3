import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import type { Choice } from '../../inputs/choices';
import { Row } from '../../inputs/layout';
import { type EditorProps, bindText } from '../../spec/editor';
import { paths } from '../shoot';

const purposes: Choice[] = [
  { id: 'evaluation', label: 'Evaluation' },
  {
    id: 'testing',
    label: 'Testing',
    description: 'Without monitoring or logging',
  },
  { id: 'development', label: 'Development' },
  {
    id: 'production',
    label: 'Production',
    description: 'Counts as production, whatever the environment',
  },
];

const tolerances: Choice[] = [
  { id: 'node', label: 'Survives the loss of a node' },
  {
    id: 'zone',
    label: 'Survives the loss of a zone',
    description: 'Needs a seed with three zones',
  },
];

export function AvailabilityEditor(props: EditorProps): JSX.Element {
  return (
    <ChoiceInput
      {...bindText(props, paths.failureTolerance)}
      label="High availability"
      hint="Once a cluster has it, it cannot be changed or taken away."
      unsetLabel="None"
      choices={tolerances}
      findings={findingsAt(props.findings, 'spec.controlPlane')}
    />
  );
}

export function ControlPlaneEditor(props: EditorProps): JSX.Element {
  return (
    <Row>
      <ChoiceInput
        {...bindText(props, paths.purpose)}
        label="Purpose"
        choices={purposes}
      />
      <AvailabilityEditor {...props} />
    </Row>
  );
}
