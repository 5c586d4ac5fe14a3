import { Select } from '@backstage/ui';
import type { JSX } from 'react';
import { Annotated, type InputProps } from './Annotated';
import { type Choice, includingChosen } from './choices';

const unsetId = '(unset)';
const longList = 12;

interface ChoiceInputProps extends InputProps<string> {
  /** Absent where they are not known, and then no value is marked. */
  choices: readonly Choice[] | undefined;
  /** What it means to have no value. Without it, a value cannot be taken away. */
  unsetLabel?: string;
  unlistedMark?: string;
}

export function ChoiceInput({
  label,
  choices,
  unsetLabel,
  unlistedMark = 'not offered',
  value,
  onChange,
  ...notes
}: ChoiceInputProps): JSX.Element {
  const options = [
    ...(unsetLabel ? [{ id: unsetId, label: unsetLabel }] : []),
    ...includingChosen(
      choices ?? [],
      value ? [value] : [],
      choices ? unlistedMark : '',
    ),
  ];
  const selected = value || (unsetLabel ? unsetId : null);
  return (
    <Annotated {...notes}>
      {aria => (
        <Select
          {...aria}
          label={label}
          placeholder="Choose…"
          options={options}
          search={options.length > longList || undefined}
          value={selected}
          onChange={id => {
            if (id !== null && id !== selected)
              onChange(id === unsetId ? undefined : String(id));
          }}
        />
      )}
    </Annotated>
  );
}
