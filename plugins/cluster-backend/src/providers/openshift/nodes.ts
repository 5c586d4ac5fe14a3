import { compact } from 'lodash';
import type { Machine } from './cluster';
import { type Layout, type LiveMachine, machinesOf } from './resources';

export interface Nodes {
  /** The masters and workers of the layout whose instances are there. */
  found: Machine[];
  /** The names of the others. */
  missing: string[];
}

/** Holds a cluster's instances against what its layout asks for. */
export function nodesOf(layout: Layout, live: LiveMachine[]): Nodes {
  const wanted = (['master', 'worker'] as const)
    .flatMap(role => machinesOf(layout, role))
    .map(({ name }) => name);
  const found = live
    .filter(({ name }) => wanted.includes(name))
    .map(({ name, zone, createdAt, internalIp }) => ({
      project: layout.projectID,
      zone,
      name,
      createdAt,
      addresses: compact([internalIp]),
    }));
  const missing = wanted.filter(name => !live.some(it => it.name === name));
  return { found, missing };
}
