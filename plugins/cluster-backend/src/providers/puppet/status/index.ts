export { nodeHostsOf } from './observation';
export { observeClusters } from './observe';
export { outlookOf } from './outlook';
export { hostStateOf, type Revision, revisionSchema } from './revision';
