export { checkChange } from './checkChange';
export { checkHiera } from './checkHiera';
export { checkSpec } from './checkSpec';
export type { SpecContext } from './context';
export { pathsToReview } from './edits';
