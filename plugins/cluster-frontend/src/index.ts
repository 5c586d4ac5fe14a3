/**
 * Slipway's pages, entity cards and form fields.
 *
 * @packageDocumentation
 */

export { clusterApiRef } from './api/clusterApiRef';
export { clusterPlugin as default } from './plugin';
