import { ConflictError, NotFoundError } from '@backstage/errors';
import {
  briefStatusSchema,
  type ClusterRef,
  type ClusterStatus,
  type Difference,
  type Environment,
  type Health,
  type Phase,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { pick } from 'lodash';
import { z } from 'zod';
import type { ClusterSubject } from '../permissions/rules';
import type { Observation } from '../providers/provider';
import { type VersionColumns, versionColumns } from './versionColumns';

export interface ClusterRow extends ClusterRef, VersionColumns {
  provider: string;
  cluster_id: string | null;
  owner: string;
  environment: Environment;
  spec: string;
  status: string;
  brief_status: string;
  phase: Phase;
  health: Health;
  external_id: string | null;
  spec_environment: Environment | null;
  mark: string | null;
  revision: string | null;
  observation_hash: string | null;
  approved_spec: string | null;
  drift: string | null;
}

type StatusColumns = Pick<
  ClusterRow,
  'status' | 'brief_status' | 'phase' | 'health'
> &
  VersionColumns;

const briefFields = briefStatusSchema.keyof().options;

export const clusterRefSchema = z.object({
  target: z.string(),
  name: z.string(),
});

export function formatClusterRef({ target, name }: ClusterRef): string {
  return `${target}/${name}`;
}

export function clusterRow(
  db: Knex,
  { target, name }: ClusterRef,
): Knex.QueryBuilder<ClusterRow, ClusterRow[]> {
  return db<ClusterRow, ClusterRow[]>('clusters').where({ target, name });
}

export function subjectOfCluster({
  target,
  provider,
  owner,
}: ClusterRow): ClusterSubject {
  return { target, provider, owners: [owner] };
}

/** Filters and lists read columns of their own, and never the whole status. */
export function statusColumns(status: ClusterStatus): StatusColumns {
  return {
    status: JSON.stringify(status),
    brief_status: JSON.stringify(pick(status, briefFields)),
    phase: status.phase,
    health: status.health,
    ...versionColumns(status.version),
  };
}

/** The columns of a managed cluster that the target does not show. */
export function unseenColumns(
  phase: Phase,
  message: string,
): StatusColumns & Pick<ClusterRow, 'revision' | 'observation_hash' | 'drift'> {
  return {
    ...statusColumns({
      phase,
      health: 'unknown',
      message,
      facts: [],
      pools: [],
      conditions: [],
      problems: [],
    }),
    revision: null,
    observation_hash: null,
    drift: null,
  };
}

export function observationOf(row: ClusterRow): Observation | undefined {
  if (row.external_id === null || row.revision === null) {
    return undefined;
  }
  return {
    name: row.name,
    externalId: row.external_id,
    mark: row.mark ?? undefined,
    spec: JSON.parse(row.spec),
    status: JSON.parse(row.status),
    revision: JSON.parse(row.revision),
  };
}

export function getObservation(row: ClusterRow): Observation {
  const observation = observationOf(row);
  if (!observation) {
    throw new ConflictError(
      `The target does not show the cluster ${formatClusterRef(row)}.`,
    );
  }
  return observation;
}

export function driftOf(row: ClusterRow): Difference[] {
  return JSON.parse(row.drift ?? '[]');
}

export async function getCluster(
  db: Knex,
  ref: ClusterRef,
): Promise<ClusterRow> {
  const row = await clusterRow(db, ref).first();
  if (!row) {
    throw new NotFoundError(`There is no cluster ${formatClusterRef(ref)}.`);
  }
  return row;
}
