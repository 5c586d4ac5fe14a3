/**
 * Scaffolder actions that file cluster requests and run their approved steps.
 *
 * @packageDocumentation
 */

export { scaffolderModuleCluster as default } from './module';
