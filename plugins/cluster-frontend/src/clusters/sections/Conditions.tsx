import { Text } from '@backstage/ui';
import type { ClusterStatus } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Hint } from '../../ui/layout';
import { RowItem, Rows } from '../../ui/Rows';
import { StatusLabel } from '../../ui/StatusLabel';
import { conditionWords } from '../clusterWords';

export function Conditions({ status }: { status: ClusterStatus }): JSX.Element {
  if (status.conditions.length === 0) {
    return <Text color="secondary">No conditions are reported.</Text>;
  }
  return (
    <Rows label="Conditions">
      {status.conditions.map(({ title, state, message }) => {
        const word = conditionWords[state];
        return (
          <RowItem
            key={title}
            lead={
              <StatusLabel
                word={status.lastSeen ? { ...word, tone: 'neutral' } : word}
              />
            }
          >
            {title}
            {message && <Hint>{message}</Hint>}
          </RowItem>
        );
      })}
    </Rows>
  );
}
