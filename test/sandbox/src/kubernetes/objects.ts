import type { Shape } from './decode';

export interface ManagedFields {
  manager: string;
  operation: string;
  apiVersion: string;
  time?: string;
  fieldsType: string;
  fieldsV1: object;
}

export interface ObjectMeta {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  managedFields?: ManagedFields[];
}

export interface ApiObject {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
  spec?: unknown;
  status?: unknown;
}

export interface ResourceType {
  group: string;
  version: string;
  kind: string;
  plural: string;
  namespaced: boolean;
}

/** What a kind adds to generic storage. Each hook throws a StatusError to refuse. */
export interface Strategy<T extends ApiObject = ApiObject> {
  shape: Shape;
  /** Defaults, changes and checks `object` in place. `old` is absent on create. */
  admit(object: T, old: T | undefined, user: string): void;
  admitDelete(object: T, user: string): void;
  warnings(object: T): string[];
}

/** Answers a POST under an object's path, and stores nothing. */
export interface Subresource<T extends ApiObject = ApiObject> {
  create(object: T, body: unknown): object;
}

export interface Resource extends ResourceType {
  strategy?: Strategy;
  /** A second path that writes the status, such as `approval`. */
  statusAlias?: string;
  subresources?: Record<string, Subresource>;
}

export function apiVersionOf({ group, version }: ResourceType): string {
  return group ? `${group}/${version}` : version;
}

/** Kubernetes writes times to the second. */
export function timestamp(time: number = Date.now()): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}
