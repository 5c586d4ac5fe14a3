export type { Quota, Region } from './Compute';
export {
  type ComputeRef,
  type ComputeResources,
  pathOfLink,
} from './computeRefs';
export { googleConfigSchema } from './config';
export type { RecordSet, ZoneRef } from './Dns';
export { GoogleApiError, isRefusal, unlessRefused } from './errors';
export { GoogleCloud } from './GoogleCloud';
export { emailOf } from './Iam';
export { readKey } from './key';
export type { Binding } from './policy';
export type { Bucket } from './Storage';
