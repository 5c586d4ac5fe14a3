/**
 * What Slipway's backend, actions and pages share.
 *
 * @packageDocumentation
 */

export * from './channels';
export * from './ClusterClient';
export * from './declarations';
export * from './gardener/declaration';
export * from './gardener/options';
export * from './mirantis/declaration';
export * from './openshift/declaration';
export * from './openshift/resolve';
export * from './openshift/spec';
export * from './openshift/options';
export * from './openstack/cloudOptions';
export * from './openstack/machines';
export * from './openstack/options';
export * from './patch/applyPatch';
export * from './patch/differences';
export * from './permissions';
export * from './providers';
export * from './puppet/declaration';
export * from './puppet/options';
export * from './puppet/spec';
export * from './rancher/declaration';
export * from './rke/declaration';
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
