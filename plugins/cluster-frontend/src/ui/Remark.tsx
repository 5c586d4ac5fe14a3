import type { JSX } from 'react';
import { actorName } from './format';
import styles from './Remark.module.css';
import { Time } from './Time';

/** Who said something and when, then their words as they typed them. */
export function Remark(props: {
  by: string;
  at: string;
  text?: string;
}): JSX.Element {
  return (
    <div className={styles.remark}>
      <span>
        <b>{actorName(props.by)}</b>, <Time at={props.at} />
      </span>
      {props.text && <blockquote>{props.text}</blockquote>}
    </div>
  );
}
