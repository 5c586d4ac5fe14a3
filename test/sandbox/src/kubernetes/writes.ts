import { randomUUID } from 'node:crypto';
import { cloneDeep, isEqual } from 'lodash';
import { decode } from './decode';
import {
  alreadyExists,
  conflict,
  invalid,
  notFound,
  StatusError,
} from './errors';
import { invalidValue } from './fieldErrors';
import { recordManager } from './managedFields';
import { mergePatch } from './mergePatch';
import {
  apiVersionOf,
  timestamp,
  type ApiObject,
  type Resource,
  type Strategy,
} from './objects';
import type { Store } from './Store';

export interface Write {
  store: Store;
  resource: Resource;
  strategy: Strategy;
  namespace?: string;
  /** Empty on create. */
  name: string;
  statusOnly: boolean;
  user: string;
  manager: string;
  dryRun: boolean;
  fieldValidation: 'Ignore' | 'Warn' | 'Strict';
  warn(text: string): void;
}

function readBody(write: Write, body: unknown): ApiObject {
  const { resource, namespace, name } = write;
  const refusal = `${resource.kind} in version "${resource.version}" cannot be handled as a ${resource.kind}`;
  const { value, unknownFields } = decode(body, write.strategy.shape, refusal);
  const complaints = unknownFields.map(path => `unknown field "${path}"`);
  if (complaints.length && write.fieldValidation === 'Strict') {
    throw new StatusError(
      400,
      `${refusal}: strict decoding error: ${complaints.join(', ')}`,
    );
  }
  if (write.fieldValidation === 'Warn') complaints.forEach(write.warn);

  const {
    apiVersion = apiVersionOf(resource),
    kind = resource.kind,
    metadata,
    ...rest
  } = value as Partial<ApiObject>;
  if (apiVersion !== apiVersionOf(resource) || kind !== resource.kind) {
    throw new StatusError(
      400,
      `${kind} in version "${apiVersion}" cannot be handled as a ${resource.kind}`,
    );
  }
  if (metadata?.namespace && metadata.namespace !== namespace) {
    throw new StatusError(
      400,
      'the namespace of the provided object does not match the namespace sent on the request',
    );
  }
  if (name && metadata?.name !== name) {
    throw new StatusError(
      400,
      `the name of the object (${metadata?.name ?? ''}) does not match the name on the URL (${name})`,
    );
  }
  return {
    kind,
    apiVersion,
    metadata: { name: '', ...metadata, namespace },
    ...rest,
  };
}

function stored({ store, resource, namespace, name }: Write): ApiObject {
  const object = store.get(resource.kind, namespace, name);
  if (!object) throw notFound(resource, name);
  return object;
}

function checkPrecondition(
  write: Write,
  field: string,
  expected: string | undefined,
  actual: string | undefined,
): void {
  if (expected && expected !== actual) {
    throw conflict(
      write.resource,
      write.name,
      `Precondition failed: ${field} in precondition: ${expected}, ${field} in object meta: ${actual}`,
    );
  }
}

/** The object as it would come back from the wire, where undefined is absent. */
function serialized(object: ApiObject): ApiObject {
  return JSON.parse(JSON.stringify(object));
}

export function create(write: Write, body: unknown): ApiObject {
  const { store, resource, strategy } = write;
  const object = readBody(write, body);
  Object.assign(object.metadata, {
    uid: randomUUID(),
    creationTimestamp: timestamp(),
    deletionTimestamp: undefined,
    generation: 1,
  });
  object.status = {};
  recordManager(object, undefined, write.manager);
  strategy.admit(object, undefined, write.user);
  strategy.warnings(object).forEach(write.warn);
  const { name, resourceVersion } = object.metadata;
  if (resourceVersion && !write.dryRun) {
    throw new StatusError(
      500,
      'resourceVersion should not be set on objects to be created',
      { reason: undefined },
    );
  }
  if (store.get(resource.kind, write.namespace, name))
    throw alreadyExists(resource, name);
  return write.dryRun ? object : store.put(serialized(object));
}

export function update(write: Write, body: unknown): ApiObject {
  const { store, resource, strategy, name } = write;
  const sent = readBody(write, body);
  const old = stored(write);
  const {
    uid,
    creationTimestamp,
    deletionTimestamp,
    generation,
    resourceVersion,
  } = old.metadata;
  checkPrecondition(write, 'UID', sent.metadata.uid, uid);
  if (!sent.metadata.resourceVersion) {
    throw invalid({ group: resource.group, kind: resource.plural }, name, [
      invalidValue(
        'metadata.resourceVersion',
        0,
        'must be specified for an update',
      ),
    ]);
  }
  if (sent.metadata.resourceVersion !== resourceVersion) {
    throw conflict(
      resource,
      name,
      'the object has been modified; please apply your changes to the latest version and try again',
    );
  }

  const draft = write.statusOnly
    ? { ...old, status: sent.status }
    : {
        ...sent,
        metadata: {
          ...sent.metadata,
          uid,
          creationTimestamp,
          deletionTimestamp,
          generation,
        },
        status: cloneDeep(old.status),
      };
  if (!write.statusOnly) {
    recordManager(draft, old, write.manager);
    strategy.admit(draft, old, write.user);
    strategy.warnings(draft).forEach(write.warn);
  }
  const object = serialized(draft);
  if (write.dryRun || isEqual(object, old)) return object;
  return deletionTimestamp && !object.metadata.finalizers?.length
    ? store.remove(object)
    : store.put(object);
}

export function patch(write: Write, body: unknown): ApiObject {
  return update(write, mergePatch(stored(write), body));
}

export function remove(
  write: Write,
  preconditions: { uid?: string; resourceVersion?: string } = {},
): ApiObject {
  const object = stored(write);
  const { metadata } = object;
  checkPrecondition(write, 'UID', preconditions.uid, metadata.uid);
  checkPrecondition(
    write,
    'ResourceVersion',
    preconditions.resourceVersion,
    metadata.resourceVersion,
  );
  write.strategy.admitDelete(object, write.user);
  if (metadata.deletionTimestamp) return object;
  if (!metadata.finalizers?.length)
    return write.dryRun ? object : write.store.remove(object);
  metadata.deletionTimestamp = timestamp();
  metadata.generation = (metadata.generation ?? 0) + 1;
  return write.dryRun ? object : write.store.put(object);
}
