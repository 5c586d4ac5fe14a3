import type { JSX, ReactNode } from 'react';
import styles from './Rows.module.css';

/** A list whose items each have a short lead, such as a status, and a text. */
export function Rows(props: {
  label: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <ul className={styles.rows} aria-label={props.label}>
      {props.children}
    </ul>
  );
}

export function RowItem(props: {
  lead: ReactNode;
  children: ReactNode;
}): JSX.Element {
  return (
    <li className={styles.row}>
      <div>{props.lead}</div>
      <div className={styles.text}>{props.children}</div>
    </li>
  );
}
