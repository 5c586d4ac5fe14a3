import { Button } from '@backstage/ui';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import { type JSX, useId, useState } from 'react';
import { Code } from '../ui/Code';
import { readable } from '../ui/format';
import { Hint, Inline } from '../ui/layout';
import { ActionDialog } from './ActionDialog';
import {
  type ActionId,
  offeredActions,
  refusals,
  requestActions,
} from './requestActions';
import styles from './Decision.module.css';
import { Reviews } from './Reviews';

export function Decision({
  request,
}: {
  request: ClusterRequest;
}): JSX.Element {
  const actions = offeredActions(request);
  const refusalsId = useId();
  // Held here, so that a dialog outlives its button when somebody else decides first.
  const [confirming, setConfirming] = useState<ActionId>();
  return (
    <>
      <Reviews request={request} />
      <div>
        <Hint>Plan digest</Hint>
        <Code>{request.plan.digest}</Code>
      </div>
      {actions.length > 0 && (
        <div>
          <Inline>
            {actions.map(action => (
              <Button
                key={action}
                variant={requestActions[action].variant}
                isDisabled={!request.can[action].allowed}
                aria-describedby={
                  request.can[action].allowed ? undefined : refusalsId
                }
                onPress={() => setConfirming(action)}
              >
                {requestActions[action].label}
              </Button>
            ))}
          </Inline>
          <div id={refusalsId} className={styles.refusals}>
            {refusals(request).map(reason => (
              <Hint key={reason}>{readable(reason)}</Hint>
            ))}
          </div>
        </div>
      )}
      {confirming && (
        <ActionDialog
          action={confirming}
          request={request}
          onClose={() => setConfirming(undefined)}
        />
      )}
    </>
  );
}
