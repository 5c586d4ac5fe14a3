import {
  createPermissionResourceRef,
  createPermissionRule,
} from '@backstage/plugin-permission-node';
import { RESOURCE_TYPE_CLUSTER } from '@slipway/plugin-cluster-common';
import { z } from 'zod';

/**
 * What a conditional rule sees of a cluster.
 *
 * @public
 */
export interface ClusterSubject {
  target: string;
  provider: string;
  /** Two of them in a hand-over. */
  owners: string[];
}

/**
 * A conditional rule, as a filter for a list.
 *
 * @public
 */
export interface ClusterFilter {
  field: 'target' | 'provider' | 'owner';
  values: string[];
}

export const clusterResourceRef = createPermissionResourceRef<
  ClusterSubject,
  ClusterFilter
>().with({ pluginId: 'cluster', resourceType: RESOURCE_TYPE_CLUSTER });

const lowerCase = (values: string[]): string[] =>
  values.map(value => value.toLowerCase());

export const clusterRules = {
  isOwner: createPermissionRule({
    name: 'IS_CLUSTER_OWNER',
    description: 'The cluster is owned by one of the given groups',
    resourceRef: clusterResourceRef,
    paramsSchema: z.object({
      claims: z.array(z.string()).describe('Entity refs of groups'),
    }),
    apply: ({ owners }, { claims }) =>
      lowerCase(claims).some(claim => owners.includes(claim)),
    toQuery: ({ claims }) => ({ field: 'owner', values: lowerCase(claims) }),
  }),
  hasTarget: createPermissionRule({
    name: 'HAS_CLUSTER_TARGET',
    description: 'The cluster is on one of the given targets',
    resourceRef: clusterResourceRef,
    paramsSchema: z.object({
      targets: z.array(z.string()).describe('Names from cluster.targets'),
    }),
    apply: ({ target }, { targets }) => lowerCase(targets).includes(target),
    toQuery: ({ targets }) => ({ field: 'target', values: lowerCase(targets) }),
  }),
  hasProvider: createPermissionRule({
    name: 'HAS_CLUSTER_PROVIDER',
    description: 'The cluster is made by one of the given providers',
    resourceRef: clusterResourceRef,
    paramsSchema: z.object({
      providers: z.array(z.string()).describe('Such as gardener'),
    }),
    apply: ({ provider }, { providers }) =>
      lowerCase(providers).includes(provider),
    toQuery: ({ providers }) => ({
      field: 'provider',
      values: lowerCase(providers),
    }),
  }),
};
