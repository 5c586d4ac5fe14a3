export { disabledApis } from './apis';
export { checkCreate, checkDelete, checkScale } from './checkCluster';
export { checkRelease } from './target';
