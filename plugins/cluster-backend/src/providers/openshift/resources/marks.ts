import { ConflictError } from '@backstage/errors';
import { titleOf } from './describe';
import type { Row } from './rows';

const opening = 'Made by Slipway for cluster ';

/** For what has labels and no description. Its value is the cluster's id. */
export const markLabel = 'slipway-cluster-id';

interface Described {
  description?: string | null;
}

/** Most of Google's resources have no labels, so the mark opens their description. */
export function markOf(clusterId: string): string {
  return `${opening}${clusterId}.`;
}

export function hasMark(live: Described, clusterId: string): boolean {
  return live.description?.startsWith(markOf(clusterId)) ?? false;
}

export function hasAnyMark(live: Described): boolean {
  return live.description?.startsWith(opening) ?? false;
}

export function strangerAt(row: Row): ConflictError {
  return new ConflictError(
    `The ${titleOf(row)} is already in project ${row.project}, and Slipway did not make it for this cluster. Have it removed, then retry.`,
  );
}
