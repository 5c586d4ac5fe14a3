/**
 * Puts clusters, and the templates that order and run them, in the catalog.
 *
 * @packageDocumentation
 */

export { catalogModuleCluster as default } from './module';
