import {
  createPermission,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';

/**
 * A cluster, whether it exists or is only asked for. Its ref is
 * `<target>/<name>`.
 *
 * @public
 */
export const RESOURCE_TYPE_CLUSTER = 'cluster';

/** @public */
export type ClusterPermission = ResourcePermission<
  typeof RESOURCE_TYPE_CLUSTER
>;

/**
 * See a cluster, its requests and its owner's budget.
 *
 * @public
 */
export const clusterReadPermission: ClusterPermission = createPermission({
  name: 'cluster.read',
  attributes: { action: 'read' },
  resourceType: RESOURCE_TYPE_CLUSTER,
});

/**
 * Plan, file, cancel and retry requests.
 *
 * @public
 */
export const clusterRequestPermission: ClusterPermission = createPermission({
  name: 'cluster.request',
  attributes: { action: 'create' },
  resourceType: RESOURCE_TYPE_CLUSTER,
});

/**
 * Vote on requests, run one as an emergency, and review an emergency.
 *
 * @public
 */
export const clusterApprovePermission: ClusterPermission = createPermission({
  name: 'cluster.approve',
  attributes: { action: 'update' },
  resourceType: RESOURCE_TYPE_CLUSTER,
});

/**
 * Download a kubeconfig. Its action is not `read`, so that a policy that lets
 * everybody read does not hand out credentials.
 *
 * @public
 */
export const clusterCredentialsPermission: ClusterPermission = createPermission(
  {
    name: 'cluster.credentials',
    attributes: { action: 'create' },
    resourceType: RESOURCE_TYPE_CLUSTER,
  },
);

/**
 * Read, verify and export the audit log.
 *
 * @public
 */
export const clusterAuditPermission: ClusterPermission = createPermission({
  name: 'cluster.audit',
  attributes: { action: 'read' },
  resourceType: RESOURCE_TYPE_CLUSTER,
});

/** @public */
export const clusterPermissions: ClusterPermission[] = [
  clusterReadPermission,
  clusterRequestPermission,
  clusterApprovePermission,
  clusterCredentialsPermission,
  clusterAuditPermission,
];
