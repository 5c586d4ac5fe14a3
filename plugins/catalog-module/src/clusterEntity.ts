import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  type ResourceEntity,
} from '@backstage/catalog-model';
import {
  clusterAnnotation,
  clusterEntityType,
  type ClusterSummary,
} from '@slipway/plugin-cluster-common';

/** Holds nothing of the status, so that a change of status writes nothing to the catalog. */
export function clusterEntity(
  { target, name, provider, owner, environment, managed }: ClusterSummary,
  annotations?: Record<string, string>,
): ResourceEntity {
  const location = `slipway:${target}`;
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      namespace: target,
      name,
      description: `A ${environment} Kubernetes cluster in ${target}`,
      tags: [provider, environment, managed ? 'managed' : 'discovered'],
      annotations: {
        ...annotations,
        [clusterAnnotation]: `${target}/${name}`,
        [ANNOTATION_LOCATION]: location,
        [ANNOTATION_ORIGIN_LOCATION]: location,
      },
    },
    spec: { type: clusterEntityType, owner },
  };
}
