export { checkChange } from './checkChange';
export { type CheckedSpec, checkSpec } from './checkSpec';
