import type { Campaign, MemberState } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { StatusLabel } from '../../ui/StatusLabel';
import { memberWords } from '../campaignWords';
import styles from './Members.module.css';

const states = Object.keys(memberWords) as MemberState[];

/** Each count is also the filter for its rows. */
export function StateCounts(props: {
  counts: Campaign['counts'];
  chosen: MemberState | undefined;
  onChoose(state: MemberState | undefined): void;
}): JSX.Element {
  const { counts, chosen, onChoose } = props;
  return (
    <div className={styles.counts} role="group" aria-label="States">
      {states
        .filter(state => counts[state] || state === chosen)
        .map(state => (
          <button
            key={state}
            type="button"
            className={styles.count}
            aria-pressed={state === chosen}
            onClick={() => onChoose(state === chosen ? undefined : state)}
          >
            <StatusLabel word={memberWords[state]} />{' '}
            {(counts[state] ?? 0).toLocaleString('en')}
          </button>
        ))}
    </div>
  );
}
