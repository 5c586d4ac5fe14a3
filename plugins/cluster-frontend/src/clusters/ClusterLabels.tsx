import type { ClusterSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Hint, Inline } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { Time, useNow } from '../ui/Time';
import {
  describeLastSeen,
  endWord,
  healthWord,
  phaseWord,
  driftWord,
} from './clusterWords';

/** The operation and the health, which are two facts, then what else needs its owner. */
export function ClusterLabels(props: { cluster: ClusterSummary }): JSX.Element {
  const { status, drifted, expiresAt } = props.cluster;
  const { lastSeen } = status;
  const health = healthWord(status);
  const end = endWord(expiresAt, useNow());
  return (
    <div>
      <Inline>
        <StatusLabel word={phaseWord(status)} />
        {health && <StatusLabel word={health} />}
        {drifted && <StatusLabel word={driftWord} />}
        {end && <StatusLabel word={end} />}
      </Inline>
      {lastSeen && (
        <Hint>
          {describeLastSeen(lastSeen)}, <Time at={lastSeen.at} />
        </Hint>
      )}
    </div>
  );
}
