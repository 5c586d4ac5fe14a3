import type { ClusterStatus } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Hint, Inline } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { describeLastSeen, healthWords, phaseWord } from './clusterWords';

/** The operation and the health, which are two facts. */
export function StatusLabels({
  status,
}: {
  status: ClusterStatus;
}): JSX.Element {
  const { lastSeen } = status;
  return (
    <div>
      <Inline>
        <StatusLabel word={phaseWord(status)} />
        {!lastSeen && <StatusLabel word={healthWords[status.health]} />}
      </Inline>
      {lastSeen && (
        <Hint>
          {describeLastSeen(lastSeen)}, <Time at={lastSeen.at} />
        </Hint>
      )}
    </div>
  );
}
