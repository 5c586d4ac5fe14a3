import { get, isEmpty, isEqual, isPlainObject, set, unset } from 'lodash';
import { timestamp, type ApiObject, type ManagedFields } from './objects';

const trackedRoots = [
  ['spec'],
  ['metadata', 'labels'],
  ['metadata', 'annotations'],
];

/** A list counts as one field. */
function leavesOf(value: unknown, path: string[]): string[][] {
  if (value === undefined) return [];
  if (!isPlainObject(value)) return [path];
  return Object.entries(value as object).flatMap(([key, child]) =>
    leavesOf(child, [...path, key]),
  );
}

function fieldsOf(object: ApiObject | undefined): string[][] {
  return trackedRoots.flatMap(root => leavesOf(get(object, root), root));
}

function keysOf(path: string[]): string[] {
  return path.map(key => `f:${key}`);
}

function disown(fields: object, keys: string[]): void {
  for (let depth = keys.length; depth > 0; depth--) {
    if (!isEmpty(get(fields, keys.slice(0, depth)))) return;
    unset(fields, keys.slice(0, depth));
  }
}

/** Gives `manager` the fields that its write sets, and takes them from whoever set them before. */
export function recordManager(
  object: ApiObject,
  old: ApiObject | undefined,
  manager: string,
): void {
  const differs = (path: string[]): boolean =>
    !isEqual(get(object, path), get(old, path));
  const { managedFields: sent } = object.metadata;
  const entries: ManagedFields[] = structuredClone(
    sent?.length ? sent : (old?.metadata.managedFields ?? []),
  );
  for (const path of fieldsOf(old).filter(differs))
    entries.forEach(({ fieldsV1 }) => disown(fieldsV1, keysOf(path)));

  const written = fieldsOf(object).filter(differs);
  if (written.length) {
    const own = entries.find(entry => entry.manager === manager) ?? {
      manager,
      operation: 'Update',
      apiVersion: object.apiVersion,
      fieldsType: 'FieldsV1',
      fieldsV1: {},
    };
    if (!entries.includes(own)) entries.push(own);
    own.time = timestamp();
    written.forEach(path => set(own.fieldsV1, keysOf(path), {}));
  }
  const owners = entries.filter(({ fieldsV1 }) => !isEmpty(fieldsV1));
  object.metadata.managedFields = owners.length ? owners : undefined;
}
