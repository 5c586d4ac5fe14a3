import type { Server } from '../../../../connectors/openstack';
import type { Made, ManagedCluster } from '../../../records';
import { machinesOf } from './layout';

// A tag has to be part of the creating call. Most Neutrons take no `tags`
// there, so theirs is the description, and a server's is its metadata.

export const ledgerKinds = {
  server: 'openstack-server',
  /** An existing server that has been given to the cluster's installer. It is never deleted. */
  joinedServer: 'openstack-joined-server',
  port: 'openstack-port',
  floatingIp: 'openstack-floating-ip',
  securityGroup: 'openstack-security-group',
} as const;

const clusterKey = 'slipway-cluster';
const instanceKey = 'slipway-instance';

export type Owner = Pick<ManagedCluster, 'id' | 'made'>;

export function metadataFor(
  clusterId: string,
  instance: string,
): Record<string, string> {
  return { [clusterKey]: clusterId, [instanceKey]: instance };
}

export function descriptionFor(clusterId: string, instance = ''): string {
  return `Slipway cluster ${clusterId} ${instance}`.trim();
}

export function isTagged(
  { description }: { description: string },
  clusterId: string,
): boolean {
  return `${description} `.startsWith(`${descriptionFor(clusterId)} `);
}

export function isInLedger(made: Made[], kind: string, id: string): boolean {
  return made.some(entry => entry.kind === kind && entry.id === id);
}

export function isMadeFor(owner: Owner, server: Server): boolean {
  return (
    server.metadata[clusterKey] === owner.id ||
    isInLedger(owner.made, ledgerKinds.server, server.id)
  );
}

/** The name that Slipway gave it, even if somebody has renamed it. */
export function instanceNameOf(server: Server): string {
  return server.metadata[instanceKey] ?? server.name;
}

/** Tells which of the clusters a server was made for, is named by, or has joined. */
export function holderAmong(
  clusters: ManagedCluster[],
): (server: Server) => ManagedCluster | undefined {
  const byId = new Map(clusters.map(cluster => [cluster.id, cluster]));
  const byServer = new Map(
    clusters.flatMap(cluster =>
      [
        ...(machinesOf(cluster.spec)?.servers ?? []),
        ...cluster.made.filter(
          ({ kind }) =>
            kind === ledgerKinds.server || kind === ledgerKinds.joinedServer,
        ),
      ].map(({ id }) => [id, cluster] as const),
    ),
  );
  return server =>
    byServer.get(server.id) ?? byId.get(server.metadata[clusterKey]);
}

/** It failed before it ever ran, so nothing is lost in making it again. */
export function failedToBuild(server: Server): boolean {
  return server.status === 'ERROR' && server['OS-SRV-USG:launched_at'] === null;
}
