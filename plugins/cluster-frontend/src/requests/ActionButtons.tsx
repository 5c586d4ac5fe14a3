import { Button } from '@backstage/ui';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import groupBy from 'lodash/groupBy';
import { type JSX, useId } from 'react';
import { listOf, readable } from '../ui/format';
import { Hint } from '../ui/layout';
import styles from './ActionButtons.module.css';
import { type ActionId, actionButtons } from './requestActions';

export interface ActionProps {
  request: ClusterRequest;
  onChoose(action: ActionId): void;
}

/** Those of the actions that apply now. A refusal is plain text, which needs no hovering. */
export function ActionButtons(
  props: ActionProps & { actions: ActionId[] },
): JSX.Element | null {
  const { request, onChoose } = props;
  const id = useId();
  const offered = props.actions.flatMap(action => {
    const verdict = request.can[action];
    const button = actionButtons[action];
    return verdict && button.applies(request)
      ? [{ action, ...button, ...verdict }]
      : [];
  });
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
