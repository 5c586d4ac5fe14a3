export { type GitConfig, gitConfigSchema } from './config';
export { type Delivery, deliverySchema } from './delivery';
export { type CommitRequest, GitRepository } from './GitRepository';
export type { Snapshot } from './Snapshot';
export type { FileChanges } from './writeCommit';
