/**
 * Slipway's pages, entity cards and form fields. The default export is for the
 * new frontend system, and the others are for the classic one.
 *
 * @packageDocumentation
 */

export { clusterApiRef } from './api/clusterApiRef';
export * from './classic/entityExtensions';
export { clusterFormFields } from './classic/formFields';
export { clusterRoutes, ClusterSidebarItems } from './classic/pages';
export { clusterPlugin } from './classic/plugin';
export { isClusterEntity } from './entity/clusterEntity';
export { frontendPlugin as default } from './plugin';
