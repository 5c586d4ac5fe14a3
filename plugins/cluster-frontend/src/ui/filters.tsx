import { SearchField, Select } from '@backstage/ui';
import { type JSX, useEffect, useState } from 'react';
import styles from './filters.module.css';

// Nothing that is filtered by can have this name.
const any = '*';

export function ChoiceFilter(props: {
  label: string;
  value: string | undefined;
  choices: readonly string[];
  nameOf?(choice: string): string;
  /** Of the choice that filters nothing out. */
  anyName?: string;
  onChange(value: string | undefined): void;
}): JSX.Element {
  const { label, value, nameOf = String, onChange } = props;
  const { anyName = `Any ${label.toLowerCase()}` } = props;
  // A link may filter by something that is not on offer, and that must show.
  const choices = new Set(value ? [...props.choices, value] : props.choices);
  return (
    <Select
      aria-label={label}
      className={value && styles.chosen}
      value={value ?? any}
      onChange={choice => onChange(choice === any ? undefined : `${choice}`)}
      options={[
        { id: any, label: anyName },
        ...[...choices].map(id => ({ id, label: nameOf(id) })),
      ]}
    />
  );
}

export function TextFilter(props: {
  label: string;
  value: string | undefined;
  onChange(value: string): void;
}): JSX.Element {
  const { label, value = '', onChange } = props;
  // What is typed goes to the URL, and so to the server, after a pause.
  const [draft, setDraft] = useState<string>();
  useEffect(() => {
    if (draft === undefined) {
      return undefined;
    }
    const timer = setTimeout(() => {
      onChange(draft);
      setDraft(undefined);
    }, 250);
    return () => clearTimeout(timer);
  }, [draft, onChange]);
  return (
    <SearchField
      aria-label={label}
      placeholder={label}
      maxLength={253}
      value={draft ?? value}
      onChange={setDraft}
    />
  );
}
