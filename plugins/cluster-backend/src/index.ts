/**
 * The backend of Slipway: plans, approvals, runs, inventory and audit.
 *
 * @packageDocumentation
 */

export { clusterPlugin as default } from './plugin';
