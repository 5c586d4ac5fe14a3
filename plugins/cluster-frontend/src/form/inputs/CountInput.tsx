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
          formatOptions={{ useGrouping: false }}
          value={value ?? NaN}
          // The field itself reports only when it is left, and the plan would lag.
          onInput={({ currentTarget: { value: text } }) => {
            if (/^\d{1,9}$/.test(text)) onChange(Number(text));
          }}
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
