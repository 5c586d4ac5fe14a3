import { Alert } from '@backstage/ui';
import type { JSX, ReactNode } from 'react';
import styles from './Notice.module.css';

/** An alert whose action moves below its text where there is no room. */
export function Notice(props: {
  status: 'info' | 'warning' | 'danger';
  title: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}): JSX.Element {
  return (
    <Alert
      className={styles.notice}
      status={props.status}
      icon
      title={props.title}
      description={props.children}
      customActions={props.action}
    />
  );
}
