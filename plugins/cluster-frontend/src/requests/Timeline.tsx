import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { actorName, readable } from '../ui/format';
import { Hint } from '../ui/layout';
import { Time } from '../ui/Time';
import styles from './Timeline.module.css';

/** Comments have a place of their own. */
export function Timeline(props: {
  entries: ClusterRequest['timeline'];
}): JSX.Element {
  return (
    <ol className={styles.timeline}>
      {props.entries
        .filter(({ event }) => event !== 'comment')
        .map(({ sequence, message, actor, at }) => (
          <li key={sequence}>
            {readable(message)}
            <Hint>
              {actorName(actor)}, <Time at={at} />
            </Hint>
          </li>
        ))}
    </ol>
  );
}
