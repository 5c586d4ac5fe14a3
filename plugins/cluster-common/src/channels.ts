import type { ClusterRef } from './schemas/cluster';

/**
 * The Signals channels on which open pages hear that they should fetch again.
 * The messages are empty.
 *
 * @public
 */
export const signalChannels = {
  campaigns: 'cluster:campaigns',
  clusters: 'cluster:clusters',
  requests: 'cluster:requests',
} as const;

/**
 * The Events topic that says a cluster came, went, or changed its owner,
 * environment or address. A change of health or phase never appears on it.
 *
 * @public
 */
export const inventoryEventTopic = 'cluster.inventory';

/**
 * The `spec.type` of a cluster's Resource entity, which is
 * `resource:<target>/<name>`.
 *
 * @public
 */
export const clusterEntityType = 'kubernetes-cluster';

/**
 * Holds `<target>/<name>` on the entities of clusters that Slipway knows.
 *
 * @public
 */
export const clusterAnnotation = 'slipway.io/cluster';

/**
 * Where notifications and tasks link to, from the portal's base URL.
 *
 * @public
 */
export function requestPagePath(id: string): string {
  return `/cluster-requests/${encodeURIComponent(id)}`;
}

/** @public */
export function clusterPagePath({ target, name }: ClusterRef): string {
  return `/clusters/${encodeURIComponent(target)}/${encodeURIComponent(name)}`;
}

/** @public */
export function campaignPagePath(id: string): string {
  return `/cluster-campaigns/${encodeURIComponent(id)}`;
}
