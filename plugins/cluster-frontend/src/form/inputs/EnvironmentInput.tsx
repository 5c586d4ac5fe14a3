import { TextField } from '@backstage/ui';
import { RiLockLine } from '@remixicon/react';
import {
  type Environment,
  environmentSchema,
} from '@slipway/plugin-cluster-common';
import capitalize from 'lodash/capitalize';
import { type JSX, useEffect } from 'react';
import { useTarget } from '../../api/queries';
import { Annotated, type InputProps } from './Annotated';
import { ChoiceInput } from './ChoiceInput';

const label = 'Environment';
const choices = environmentSchema.options.map(id => ({
  id,
  label: capitalize(id),
}));

interface EnvironmentInputProps extends Omit<InputProps<Environment>, 'label'> {
  target: string | undefined;
}

/** A choice, unless the target forces one environment on all of its clusters. */
export function EnvironmentInput({
  target,
  onChange,
  ...props
}: EnvironmentInputProps): JSX.Element {
  const forced = useTarget(target)?.environment;
  useEffect(() => {
    if (forced && props.value !== forced) onChange(forced);
  }, [forced, props.value, onChange]);

  return forced ? (
    <Annotated
      hint={`Every cluster in ${target} counts as ${forced}.`}
      findings={props.findings}
    >
      {aria => (
        <TextField
          {...aria}
          label={label}
          isReadOnly
          icon={<RiLockLine aria-hidden />}
          value={capitalize(forced)}
        />
      )}
    </Annotated>
  ) : (
    <ChoiceInput
      {...props}
      label={label}
      choices={choices}
      onChange={id => onChange(environmentSchema.parse(id))}
    />
  );
}
