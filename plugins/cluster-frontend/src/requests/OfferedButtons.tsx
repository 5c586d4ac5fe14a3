import { Button } from '@backstage/ui';
import type { Verdict } from '@slipway/plugin-cluster-common';
import groupBy from 'lodash/groupBy';
import { type JSX, useId } from 'react';
import { listOf, readable } from '../ui/format';
import { Hint } from '../ui/layout';
import styles from './OfferedButtons.module.css';

interface Offer<Action> extends Verdict {
  action: Action;
  label: string;
  primary?: boolean;
}

/** A refusal is plain text, which needs no hovering. */
export function OfferedButtons<Action extends string>(props: {
  offered: Offer<Action>[];
  onChoose(action: Action): void;
}): JSX.Element | null {
  const { offered, onChoose } = props;
  const id = useId();
  if (offered.length === 0) {
    return null;
  }
  const refused = groupBy(
    offered.filter(({ allowed, reason }) => !allowed && reason),
    'reason',
  );
  const reasons = Object.keys(refused);
  return (
    <div className={styles.actions}>
      <div className={styles.buttons}>
        {offered.map(({ action, label, primary, allowed, reason }) => (
          <Button
            key={action}
            variant={primary ? 'primary' : 'secondary'}
            isDisabled={!allowed}
            aria-describedby={reason && `${id}-${reasons.indexOf(reason)}`}
            onPress={() => onChoose(action)}
          >
            {label}
          </Button>
        ))}
      </div>
      {Object.entries(refused).map(([reason, buttons], index) => (
        <Hint key={reason}>
          {buttons.length < offered.length &&
            `${listOf(
              buttons.map(({ label }) => label),
              'and',
            )}: `}
          <span id={`${id}-${index}`}>{readable(reason)}</span>
        </Hint>
      ))}
    </div>
  );
}
