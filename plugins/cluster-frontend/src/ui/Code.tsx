import type { JSX, ReactNode } from 'react';
import styles from './Code.module.css';

export function Code(props: { children: string }): JSX.Element {
  return <code className={styles.inline}>{props.children}</code>;
}

export function CodeBlock(props: {
  label: string;
  wrap?: boolean;
  children: ReactNode;
}): JSX.Element {
  return (
    <pre
      className={styles.block}
      data-wrap={props.wrap}
      // It scrolls, so the keyboard must be able to reach it.
      // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex
      tabIndex={0}
      role="group"
      aria-label={props.label}
    >
      {props.children}
    </pre>
  );
}
