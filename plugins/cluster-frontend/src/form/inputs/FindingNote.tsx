import type { Finding } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { severityWords } from '../../plan/planWords';
import { readable } from '../../ui/format';
import styles from '../form.module.css';

export function FindingNote({
  severity,
  message,
}: Pick<Finding, 'severity' | 'message'>): JSX.Element {
  const { icon: Icon } = severityWords[severity];
  return (
    <span className={styles.note} data-severity={severity}>
      <Icon aria-hidden size={16} />
      {readable(message)}
    </span>
  );
}
