import type { ClusterStatus } from '@slipway/plugin-cluster-common';
import type { PuppetHost } from '@slipway/plugin-cluster-common/internal';
import type { HostState } from './revision';

type Row = NonNullable<ClusterStatus['hosts']>[number];
type Standing = Pick<Row, 'state' | 'note'>;

/** Each host as the cluster's page lists it. `nodes` has those that should be Nodes. */
export function hostRows(
  hosts: PuppetHost[],
  nodes: HostState[],
  cluster: { apiAnswers: boolean; isBeingCreated: boolean },
): Row[] {
  const byName = new Map(nodes.map(node => [node.name, node]));
  const standingOf = (node: HostState | undefined): Standing => {
    if (!node)
      return {
        state: 'unknown',
        note: 'Runs no kubelet, so the API does not list it',
      };
    if (node.isJoined)
      return {
        state: node.isReady ? 'ready' : 'not-ready',
        note: node.version,
      };
    return cluster.apiAnswers || cluster.isBeingCreated
      ? { state: 'waiting', note: 'Waits for a Puppet run' }
      : { state: 'unknown' };
  };
  return hosts.map(({ name, role }) => ({
    name,
    role,
    ...standingOf(byName.get(name)),
  }));
}
