import type { JSX } from 'react';
import { z } from 'zod';
import { findingsAt } from './findings';
import { useClusterForm } from './FormContext';
import { TextInput } from './inputs/TextInput';
import { useTargetOptions } from './useTargetOptions';

const limitSchema = z.object({ maxNameLength: z.number().optional() });

export function NameField(): JSX.Element {
  const { values, setValues, livePlan } = useClusterForm();
  const limit = useTargetOptions(values.target, limitSchema).data
    ?.maxNameLength;
  const length = limit
    ? ` At most ${limit} characters on this target (${values.name?.length ?? 0} used).`
    : '';
  return (
    <TextInput
      label="Name"
      hint={`Lower-case letters, digits and hyphens.${length}`}
      value={values.name}
      onChange={name => setValues({ name })}
      findings={findingsAt(livePlan.findings, 'name')}
    />
  );
}
