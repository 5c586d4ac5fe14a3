/**
 * Slipway's API client, the schemas of its bodies, and its permissions.
 *
 * @packageDocumentation
 */

export * from './channels';
export * from './ClusterClient';
export * from './patch/applyPatch';
export * from './patch/differences';
export * from './permissions';
export * from './schemas/audit';
export * from './schemas/caller';
export * from './schemas/campaign';
export * from './schemas/cluster';
export * from './schemas/cost';
export * from './schemas/difference';
export * from './schemas/finding';
export * from './schemas/imports';
export * from './schemas/intent';
export * from './schemas/json';
export * from './schemas/lifecycle';
export * from './schemas/overview';
export type { Page } from './schemas/page';
export * from './schemas/plan';
export * from './schemas/policy';
export * from './schemas/request';
export * from './schemas/target';
export * from './schemas/verdict';
