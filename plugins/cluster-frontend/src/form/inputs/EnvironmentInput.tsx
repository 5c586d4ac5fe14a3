import {
  type Environment,
  environmentSchema,
} from '@slipway/plugin-cluster-common';
import capitalize from 'lodash/capitalize';
import type { JSX } from 'react';
import type { InputProps } from './Annotated';
import { ChoiceInput } from './ChoiceInput';

const choices = environmentSchema.options.map(id => ({
  id,
  label: capitalize(id),
}));

export function EnvironmentInput({
  onChange,
  ...props
}: Omit<InputProps<Environment>, 'label'>): JSX.Element {
  return (
    <ChoiceInput
      {...props}
      label="Environment"
      choices={choices}
      onChange={id => onChange(environmentSchema.parse(id))}
    />
  );
}
