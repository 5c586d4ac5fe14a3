import type { JSX } from 'react';
import { findingsAt } from './findings';
import { useClusterForm } from './FormContext';
import { EndDateInput } from './inputs/EndDateInput';

export function EndDateField(): JSX.Element {
  const { values, setValues, livePlan } = useClusterForm();
  return (
    <EndDateInput
      value={values.expiresAt}
      onChange={expiresAt => setValues({ expiresAt })}
      findings={findingsAt(livePlan.findings, 'expiresAt')}
    />
  );
}
