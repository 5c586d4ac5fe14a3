import type { Entity } from '@backstage/catalog-model';
import {
  type ClusterRef,
  clusterAnnotation,
} from '@slipway/plugin-cluster-common';

/**
 * Whether the entity stands for a cluster that Slipway knows.
 *
 * @public
 */
export function isClusterEntity(entity: Entity): boolean {
  return (
    entity.kind.toLowerCase() === 'resource' &&
    Boolean(entity.metadata.annotations?.[clusterAnnotation])
  );
}

export function clusterRefOf(entity: Entity): ClusterRef {
  const value = entity.metadata.annotations?.[clusterAnnotation] ?? '';
  const [target, name, ...rest] = value.trim().split('/');
  if (!target || !name || rest.length > 0) {
    throw new Error(
      `The annotation ${clusterAnnotation} must read <target>/<name>, not "${value}".`,
    );
  }
  return { target, name };
}
