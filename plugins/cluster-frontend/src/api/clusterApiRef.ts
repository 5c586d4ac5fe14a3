import { type ApiRef, createApiRef } from '@backstage/core-plugin-api';
import type { ClusterClient } from '@slipway/plugin-cluster-common';

/** @public */
export const clusterApiRef: ApiRef<ClusterClient> = createApiRef({
  id: 'plugin.cluster.service',
});
