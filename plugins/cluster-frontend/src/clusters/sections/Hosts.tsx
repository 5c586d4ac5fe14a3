import type { ClusterStatus } from '@slipway/plugin-cluster-common';
import sortBy from 'lodash/sortBy';
import upperFirst from 'lodash/upperFirst';
import type { JSX } from 'react';
import { Hint } from '../../ui/layout';
import { RowItem, Rows } from '../../ui/Rows';
import { StatusLabel } from '../../ui/StatusLabel';
import { hostWords } from '../clusterWords';

const order = Object.keys(hostWords);

export function Hosts({ status }: { status: ClusterStatus }): JSX.Element {
  const hosts = sortBy(status.hosts, ({ state }) => order.indexOf(state));
  return (
    <Rows label="Hosts">
      {hosts.map(({ name, role, state, note }) => {
        const word = hostWords[state];
        return (
          <RowItem
            key={name}
            lead={
              <StatusLabel
                word={status.lastSeen ? { ...word, tone: 'neutral' } : word}
              />
            }
          >
            {name}
            <Hint>{[upperFirst(role), note].filter(Boolean).join(' · ')}</Hint>
          </RowItem>
        );
      })}
    </Rows>
  );
}
