export { checkCloud } from './checkCloud';
export { offerOf } from './offerOf';
