import type { ClusterStatus } from '@slipway/plugin-cluster-common';
import { faultOf, listNodes } from '../../shared/workload';
import { apiOf, type Installation } from '../installer';
import { healthOf } from './health';
import type { Machine } from './machines';
import { approveNodeRequests } from './nodeRequests';
import { readOperators } from './operators';

export type ClusterHealth = Pick<
  ClusterStatus,
  | 'health'
  | 'message'
  | 'version'
  | 'apiServer'
  | 'authority'
  | 'conditions'
  | 'problems'
>;

interface LookOptions {
  readOnly: boolean;
  /** Its own step then approves requests, and logs each. */
  isRunAtWork?: boolean;
  signal?: AbortSignal;
}

/**
 * The cluster's own part of its status, given every master and worker. On the
 * way it approves their requests, since kubelets renew their serving certificates
 * every few weeks. A cluster that cannot be reached is unknown, and throws nothing.
 */
export async function lookAtCluster(
  installation: Pick<Installation, 'kubeconfig'>,
  machines: Machine[],
  { readOnly, isRunAtWork, signal }: LookOptions,
): Promise<ClusterHealth> {
  let address: Pick<ClusterHealth, 'apiServer' | 'authority'> = {};
  try {
    const api = apiOf(installation, signal);
    address = { apiServer: api.server, authority: api.authority };
    const nodes = await listNodes(api);
    const { leftPending } = isRunAtWork
      ? { leftPending: [] }
      : await approveNodeRequests(api, {
          machines,
          nodes,
          readOnly,
        });
    const reading = { ...(await readOperators(api)), nodes, leftPending };
    return { ...healthOf(reading, machines), ...address };
  } catch (failure) {
    const message = faultOf(failure);
    return {
      health: 'unknown',
      message,
      ...address,
      conditions: [{ title: 'API server', state: 'unknown', message }],
      problems: [],
    };
  }
}
