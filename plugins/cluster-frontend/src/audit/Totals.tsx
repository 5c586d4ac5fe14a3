import { Text } from '@backstage/ui';
import { RiFileList3Line } from '@remixicon/react';
import {
  type ChangeKind,
  type Report,
  changeKindSchema,
} from '@slipway/plugin-cluster-common';
import sum from 'lodash/sum';
import type { JSX } from 'react';
import { StatusLabel, type StatusWord } from '../ui/StatusLabel';
import styles from './audit.module.css';
import { kindWords } from './auditWords';

const all: StatusWord = {
  label: 'All changes',
  tone: 'neutral',
  icon: RiFileList3Line,
};

/** Each total is also the filter for its rows. */
export function Totals(props: {
  totals: Report['totals'];
  chosen: ChangeKind | undefined;
  onChoose(kind: ChangeKind | undefined): void;
}): JSX.Element {
  const { totals, chosen, onChoose } = props;
  return (
    <div className={styles.totals} role="group" aria-label="Totals">
      {[undefined, ...changeKindSchema.options].map(kind => (
        <button
          key={kind ?? 'all'}
          type="button"
          className={styles.total}
          aria-pressed={kind === chosen}
          onClick={() => onChoose(kind === chosen ? undefined : kind)}
        >
          <StatusLabel word={kind ? kindWords[kind] : all} />{' '}
          <Text variant="title-small" weight="bold" className={styles.number}>
            {(kind ? totals[kind] : sum(Object.values(totals))).toLocaleString(
              'en',
            )}
          </Text>
        </button>
      ))}
    </div>
  );
}
