import type { JSX } from 'react';
import { findingsAt } from './findings';
import { useClusterForm } from './FormContext';
import { OwnerInput } from './inputs/OwnerInput';

export function OwnerField(): JSX.Element {
  const { values, setValues, livePlan } = useClusterForm();
  return (
    <OwnerInput
      value={values.owner}
      onChange={owner => setValues({ owner })}
      findings={findingsAt(livePlan.findings, 'owner')}
    />
  );
}
