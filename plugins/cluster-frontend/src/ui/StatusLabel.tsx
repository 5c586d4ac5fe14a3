import type { RemixiconComponentType } from '@remixicon/react';
import type { JSX } from 'react';
import styles from './StatusLabel.module.css';

/** A state as it is shown. The word and the icon say it without the colour. */
export interface StatusWord {
  label: string;
  tone: 'good' | 'busy' | 'warning' | 'bad' | 'neutral';
  icon: RemixiconComponentType;
}

export function StatusLabel(props: { word: StatusWord }): JSX.Element {
  const { label, tone, icon: Icon } = props.word;
  return (
    <span className={styles.label} data-tone={tone}>
      <Icon aria-hidden size={16} />
      {label}
    </span>
  );
}
