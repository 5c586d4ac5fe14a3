import type { JSX } from 'react';
import { findingsAt } from './findings';
import { useClusterForm } from './FormContext';
import { EnvironmentInput } from './inputs/EnvironmentInput';

export function EnvironmentField(): JSX.Element {
  const { values, setValues, livePlan } = useClusterForm();
  return (
    <EnvironmentInput
      target={values.target}
      hint="Each has its own defaults."
      value={values.environment}
      onChange={environment => setValues({ environment })}
      findings={findingsAt(livePlan.findings, 'environment')}
    />
  );
}
