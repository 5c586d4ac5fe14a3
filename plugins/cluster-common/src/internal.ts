/**
 * What Slipway's own packages share. Any release may change it.
 *
 * @packageDocumentation
 */

export * from './clientFor';
export * from './declarations';
export * from './gardener/declaration';
export * from './gardener/options';
export * from './mirantis/declaration';
export * from './openshift/declaration';
export * from './openshift/options';
export * from './openshift/resolve';
export * from './openshift/spec';
export * from './openstack/cloudOptions';
export * from './openstack/machines';
export * from './openstack/options';
export * from './providers';
export * from './puppet/declaration';
export * from './puppet/options';
export * from './puppet/spec';
export * from './rancher/declaration';
export * from './rke/declaration';
