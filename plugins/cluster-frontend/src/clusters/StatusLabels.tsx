import type { ClusterStatus } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Hint, Inline } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { describeLastSeen, healthWord, phaseWord } from './clusterWords';

/** The operation and the health, which are two facts. */
export function StatusLabels({
  status,
}: {
  status: ClusterStatus;
}): JSX.Element {
  const { lastSeen } = status;
  const health = healthWord(status);
  return (
    <div>
      <Inline>
        <StatusLabel word={phaseWord(status)} />
        {health && <StatusLabel word={health} />}
      </Inline>
      {lastSeen && (
        <Hint>
          {describeLastSeen(lastSeen)}, <Time at={lastSeen.at} />
        </Hint>
      )}
    </div>
  );
}
