import { NumberField } from '@backstage/ui';
import type { JSX } from 'react';
import { Annotated, type InputProps } from './Annotated';

export function CountInput({
  label,
  value,
  onChange,
  ...notes
}: InputProps<number>): JSX.Element {
  return (
    <Annotated {...notes}>
      {aria => (
        <NumberField
          {...aria}
          label={label}
          // The field would show a loaded negative number as its minimum.
          minValue={Math.min(0, value ?? 0)}
          isWheelDisabled
          value={value ?? NaN}
          onChange={count => {
            // Leaving an empty field reports NaN, which is no edit.
            const next = Number.isNaN(count) ? undefined : count;
            if (next !== value) onChange(next);
          }}
        />
      )}
    </Annotated>
  );
}
