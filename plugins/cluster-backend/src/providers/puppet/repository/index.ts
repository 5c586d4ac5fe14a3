export { checkRepository, editsFor, previewFiles } from './edits';
export { markedHosts, removalOf } from './removal';
export { secretsIn } from './secretsIn';
