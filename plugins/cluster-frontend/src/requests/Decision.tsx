import { Button, Text } from '@backstage/ui';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import { type JSX, useId, useState } from 'react';
import { Code } from '../ui/Code';
import { shortName } from '../ui/format';
import { Hint, Inline } from '../ui/layout';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { ActionDialog } from './ActionDialog';
import {
  type ActionId,
  offeredActions,
  refusals,
  requestActions,
} from './requestActions';
import styles from './Decision.module.css';
import { voteWords } from './requestWords';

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
      {request.votes.length === 0 ? (
        <Text color="secondary">Nobody has voted.</Text>
      ) : (
        <Rows label="Votes">
          {request.votes.map(({ voter, decision, comment, at }) => (
            <RowItem
              key={voter}
              lead={<StatusLabel word={voteWords[decision]} />}
            >
              <span>
                {shortName(voter)}, <Time at={at} />
              </span>
              {comment && <q>{comment}</q>}
            </RowItem>
          ))}
        </Rows>
      )}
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
              <Hint key={reason}>{reason}</Hint>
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
