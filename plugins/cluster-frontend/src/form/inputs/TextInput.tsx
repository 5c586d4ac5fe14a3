import { TextField } from '@backstage/ui';
import type { JSX } from 'react';
import { Annotated, type InputProps } from './Annotated';

export function TextInput({
  label,
  placeholder,
  value,
  onChange,
  ...notes
}: InputProps<string> & { placeholder?: string }): JSX.Element {
  return (
    <Annotated {...notes}>
      {aria => (
        <TextField
          {...aria}
          label={label}
          placeholder={placeholder}
          autoComplete="off"
          spellCheck="false"
          value={value ?? ''}
          onChange={text => onChange(text || undefined)}
        />
      )}
    </Annotated>
  );
}
