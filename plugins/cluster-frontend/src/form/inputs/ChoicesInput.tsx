import { Checkbox, CheckboxGroup } from '@backstage/ui';
import type { JSX } from 'react';
import { Annotated, type InputProps } from './Annotated';
import { type Choice, includingChosen } from './choices';

/** Keeps the values in the order in which they were chosen. */
export function ChoicesInput({
  label,
  choices,
  orientation = 'horizontal',
  value = [],
  onChange,
  ...notes
}: InputProps<string[]> & {
  choices: readonly Choice[] | undefined;
  orientation?: 'horizontal' | 'vertical';
}): JSX.Element {
  return (
    <Annotated {...notes}>
      {aria => (
        <CheckboxGroup
          {...aria}
          label={label}
          orientation={orientation}
          value={value}
          onChange={ids => onChange(ids.length > 0 ? ids : undefined)}
        >
          {includingChosen(
            choices ?? [],
            value,
            choices ? 'not offered' : '',
          ).map(choice => (
            <Checkbox key={choice.id} value={choice.id}>
              {choice.label}
            </Checkbox>
          ))}
        </CheckboxGroup>
      )}
    </Annotated>
  );
}
