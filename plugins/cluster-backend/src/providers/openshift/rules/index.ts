export { checkChange } from './checkChange';
export { checkSpec } from './checkSpec';
