/**
 * The backend of Slipway: plans, approvals, runs, inventory and audit.
 *
 * @packageDocumentation
 */

export { clusterPlugin as default } from './plugin';
export {
  clusterConditions,
  createClusterConditionalDecision,
} from './permissions/conditions';
export type { ClusterFilter, ClusterSubject } from './permissions/rules';
