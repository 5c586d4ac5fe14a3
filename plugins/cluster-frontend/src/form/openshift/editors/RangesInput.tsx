import isEqual from 'lodash/isEqual';
import { type JSX, useState } from 'react';
import type { InputProps } from '../../inputs/Annotated';
import { TextInput } from '../../inputs/TextInput';

function rangesIn(text: string | undefined): string[] | undefined {
  return text?.match(/[^\s,;]+/g) ?? undefined;
}

/** A list on one line. What is typed stays as it is while it means the same list. */
export function RangesInput({
  value,
  onChange,
  ...rest
}: InputProps<string[]> & { placeholder?: string }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const isCurrent = isEqual(rangesIn(typed) ?? [], value ?? []);
  return (
    <TextInput
      {...rest}
      value={isCurrent ? typed : value?.join(', ')}
      onChange={text => {
        setTyped(text);
        onChange(rangesIn(text));
      }}
    />
  );
}
