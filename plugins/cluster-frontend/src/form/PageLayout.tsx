import type { JSX, ReactNode } from 'react';
import styles from './form.module.css';

const shortAnswers = ['target', 'name', 'owner', 'environment'];

interface PageLayoutProps {
  properties: { name: string; content: ReactNode; hidden: boolean }[];
}

/** Puts the short answers side by side, and gives all else the full width. */
export function PageLayout({ properties }: PageLayoutProps): JSX.Element {
  return (
    <div className={`${styles.page} ${styles.inputs}`}>
      {properties.map(({ name, content, hidden }) => (
        <div
          key={name}
          hidden={hidden}
          className={shortAnswers.includes(name) ? undefined : styles.wide}
        >
          {content}
        </div>
      ))}
    </div>
  );
}
