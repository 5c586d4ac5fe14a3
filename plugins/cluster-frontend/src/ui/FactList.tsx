import type { JSX, ReactNode } from 'react';
import styles from './FactList.module.css';

export interface FactItem {
  label: string;
  value: ReactNode;
  /** Takes two columns. */
  wide?: boolean;
}

/** Facts without a value are left out. */
export function FactList(props: {
  facts: FactItem[];
  /** For short values. */
  dense?: boolean;
}): JSX.Element {
  return (
    <dl className={styles.facts} data-dense={props.dense}>
      {props.facts
        .filter(fact => fact.value)
        .map((fact, index) => (
          <div key={index} data-wide={fact.wide}>
            <dt>{fact.label}</dt>
            <dd>{fact.value}</dd>
          </div>
        ))}
    </dl>
  );
}
