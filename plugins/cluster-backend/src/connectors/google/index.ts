export type { Quota, Region } from './Compute';
export {
  type Collection,
  type ComputeRef,
  type ComputeResources,
  type ComputeScope,
  pathOf,
  pathOfLink,
} from './computeRefs';
export { type GoogleConfig, googleConfigSchema } from './config';
export type { RecordSet, Zone, ZoneRef } from './Dns';
export { GoogleApiError, isRefusal, unlessRefused } from './errors';
export { GoogleCloud } from './GoogleCloud';
export { type AccountRef, emailOf, type ServiceAccount } from './Iam';
export { readKey } from './key';
export type { Binding, PolicyEdit } from './policy';
export type { Bucket, BucketRef } from './Storage';
