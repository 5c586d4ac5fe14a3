import type { CampaignSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { progressOf } from './progress';
import styles from './ProgressBar.module.css';

/** The bar repeats the words, so a screen reader skips it. */
export function ProgressBar(props: {
  campaign: CampaignSummary;
  /** Stands at the far end of the words. */
  aside?: string;
}): JSX.Element {
  const { text, shares } = progressOf(props.campaign);
  return (
    <div className={styles.progress}>
      <div className={styles.words}>
        <span>{text}</span> <span>{props.aside}</span>
      </div>
      {shares.length > 0 && (
        <div className={styles.bar} aria-hidden>
          {shares.map(
            ({ tone, share }, index) =>
              share > 0 && (
                <div
                  key={index}
                  data-tone={tone}
                  style={{ width: `${share * 100}%` }}
                />
              ),
          )}
        </div>
      )}
    </div>
  );
}
