import type { JsonObject } from '@backstage/types';
import { applyPatch, patchFor } from '@slipway/plugin-cluster-common';
import { partition } from 'lodash';
import type { Connection, Observation } from '../providers/provider';
import type { ClusterRow } from './clusterRow';

/**
 * What the provider did by itself goes into the approved spec at once, since
 * the evidence for it (such as its last maintenance) does not stay.
 */
export function driftColumns(
  connection: Connection,
  approved: JsonObject,
  observation?: Observation,
): Pick<ClusterRow, 'approved_spec' | 'drift'> {
  const departures = observation
    ? connection.compare({ expected: approved, observation })
    : [];
  const [routine, drift] = partition(departures, 'doneBy');
  return {
    approved_spec: JSON.stringify(applyPatch(approved, patchFor(routine))),
    drift: drift.length > 0 ? JSON.stringify(drift) : null,
  };
}
