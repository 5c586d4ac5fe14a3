import type { RancherSpec } from '@slipway/plugin-cluster-common/internal';
import { sumBy } from 'lodash';
import {
  type Instance,
  type NodeReading,
  type Verification,
  verifyNodes,
} from '../../shared/workload';
import { type Cluster, hasSlipwayLayout } from '../objects';
import { versionOf } from '../spec';
import { serversOf } from './nodes';

export interface Workload {
  /** Absent for a cluster whose nodes Slipway does not ask for. */
  reading?: NodeReading;
  /** Those in the target's project that are named as the pools' servers are. */
  servers: Instance[];
}

/** Another's cluster may be in another project, or have no cloud provider, so its nodes need only be ready. */
export function verificationOf(
  cluster: Cluster,
  { reading, servers }: Workload,
): Verification | undefined {
  if (!reading) return undefined;
  if (hasSlipwayLayout(cluster) || 'fault' in reading) {
    return verifyNodes(reading, servers);
  }
  const { nodes } = reading;
  const { status } = verifyNodes(reading, nodes);
  const ready = nodes.filter(node => node.ready).length;
  const verified = ready > 0 && ready === nodes.length;
  return {
    verified,
    status: {
      ...status,
      health: verified ? 'healthy' : status.health,
      message: `${ready} of ${nodes.length} nodes ready.`,
      conditions: status.conditions.filter(({ title }) =>
        ['API server', 'Nodes'].includes(title),
      ),
      problems: status.problems.filter(({ code }) => code === 'node-not-ready'),
    },
  };
}

/** What keeps the nodes from being those of the spec. Rancher's conditions lag behind a change, and cannot tell. */
export function shortfallOf(
  cluster: Cluster,
  spec: RancherSpec,
  { reading, servers }: Workload,
): string | undefined {
  if (!reading || 'fault' in reading) return undefined;
  const { nodes } = reading;
  const { pools = [] } = spec.machines;
  const seesServers =
    hasSlipwayLayout(cluster) || servers.length === nodes.length;
  for (const pool of seesServers ? pools : []) {
    const { length } = serversOf(cluster.metadata.name, [pool], servers);
    if (length !== pool.count) {
      return `The pool ${pool.name} has ${length} of ${pool.count} servers.`;
    }
  }
  // Where the nodes are held against the servers, that names each one that is missing or left over.
  const wanted = sumBy(pools, 'count');
  if (!hasSlipwayLayout(cluster) && nodes.length !== wanted) {
    return `The cluster has ${nodes.length} of ${wanted} nodes.`;
  }
  const version = versionOf(spec);
  return nodes.some(node => node.version !== version)
    ? `Not every node runs ${version} yet.`
    : undefined;
}
