import { environmentSchema } from '@slipway/plugin-cluster-common';
import capitalize from 'lodash/capitalize';
import type { JSX } from 'react';
import { findingsAt } from './findings';
import { useClusterForm } from './FormContext';
import { ChoiceInput } from './inputs/ChoiceInput';

const choices = environmentSchema.options.map(id => ({
  id,
  label: capitalize(id),
}));

export function EnvironmentField(): JSX.Element {
  const { values, setValues, livePlan } = useClusterForm();
  return (
    <ChoiceInput
      label="Environment"
      hint="Each has its own defaults."
      choices={choices}
      value={values.environment}
      onChange={id => setValues({ environment: environmentSchema.parse(id) })}
      findings={findingsAt(livePlan.findings, 'environment')}
    />
  );
}
