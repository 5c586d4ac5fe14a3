import { createConditionExports } from '@backstage/plugin-permission-node';
import { clusterResourceRef, clusterRules } from './rules';

const { conditions, createConditionalDecision } = createConditionExports({
  resourceRef: clusterResourceRef,
  rules: clusterRules,
});

/**
 * The conditions that a permission policy can put on a cluster permission.
 *
 * @public
 */
export const clusterConditions = conditions;

/**
 * Grants a cluster permission for the clusters that meet the conditions.
 *
 * @public
 */
export const createClusterConditionalDecision = createConditionalDecision;
