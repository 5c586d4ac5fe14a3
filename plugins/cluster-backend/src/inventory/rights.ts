import type { Caller, Finding } from '@slipway/plugin-cluster-common';
import type { Grants } from '../permissions/Grants';
import type { Connection } from '../providers/provider';
import { error } from '../providers/shared/findings';
import type { ConnectedTarget } from '../targets/Targets';
import { type ClusterRow, observationOf } from './clusterRow';

// Rights come from the stored owner alone, never from an intent or a label.

export function objectionToChanging(
  cluster: ClusterRow,
  caller: Caller,
): Finding | undefined {
  if (cluster.cluster_id === null) {
    return error(
      'cluster-unmanaged',
      'name',
      'Slipway only sees this cluster. Adopt it first.',
    );
  }
  return caller.approver || caller.groups.includes(cluster.owner)
    ? undefined
    : error(
        'owner-not-allowed',
        'name',
        `Only members of ${cluster.owner} and approvers can ask for changes to this cluster.`,
      );
}

export function objectionToAdopting(cluster: ClusterRow): Finding | undefined {
  return cluster.cluster_id === null
    ? undefined
    : error('cluster-managed', 'name', 'Slipway already manages this cluster.');
}

/** Whether the permission policy lets the caller adopt for any owner that they may name. */
export function objectionToOwning(
  { target, provider }: ClusterRow,
  caller: Caller,
  grants: Grants<'request'>,
): { message: string } | undefined {
  if (caller.approver) {
    return grants.objectionOnTarget('request', { target, provider });
  }
  const objections = caller.groups.map(group =>
    grants.objection('request', { target, provider, owners: [group] }),
  );
  return objections.includes(undefined)
    ? undefined
    : (objections[0] ?? {
        message: 'The catalog has you in no group that could own it.',
      });
}

function isBuiltByOthers(cluster: ClusterRow, connection: Connection): boolean {
  const observation = observationOf(cluster);
  return Boolean(observation && connection.isBuiltByOthers?.(observation));
}

/** Whether Slipway would use an attached kubeconfig. */
export function takesKubeconfig(
  cluster: ClusterRow,
  connection: Connection,
): boolean {
  return (
    Boolean(connection.acceptKubeconfig) &&
    (!connection.kubeconfig || isBuiltByOthers(cluster, connection))
  );
}

/** Approving changes to a cluster gives no right to what is in it. */
export function objectionToAccess(
  cluster: ClusterRow,
  caller: Caller,
  target?: ConnectedTarget,
): Finding | undefined {
  if (!caller.groups.includes(cluster.owner)) {
    return error(
      'owner-not-allowed',
      'name',
      `Only members of ${cluster.owner} can download a kubeconfig.`,
    );
  }
  if (target && !target.connection.kubeconfig) {
    return error(
      'access-unsupported',
      'target',
      `Slipway holds no credentials of a ${target.provider.declaration.title} cluster that it could hand out.`,
    );
  }
  if (target && isBuiltByOthers(cluster, target.connection)) {
    return error(
      'access-unsupported',
      'name',
      "Slipway does not hold this cluster's certificate authority. Ask whoever built it for a kubeconfig.",
    );
  }
  return target?.readOnly
    ? error(
        'target-read-only',
        'target',
        'A read-only target hands out no credentials.',
      )
    : undefined;
}

export function objectionToAttaching(
  cluster: ClusterRow,
  caller: Caller,
  connection: Connection,
): { message: string } | undefined {
  return takesKubeconfig(cluster, connection)
    ? objectionToChanging(cluster, caller)
    : {
        message:
          'Slipway reaches this cluster by itself, and takes no kubeconfig for it.',
      };
}
