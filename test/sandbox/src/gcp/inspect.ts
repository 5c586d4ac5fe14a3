import { isPlainObject, mapValues, omit, sortBy } from 'lodash';
import { type Cloud, lastPart, projectOf } from './Cloud';
import { ipsOf } from './compute/addresses';
import { collectionOf, isCompute } from './compute/links';
import type { GcpInstance, Json } from './types';

const volatile = [
  'id',
  'uniqueId',
  'etag',
  'fingerprint',
  'generation',
  'md5Hash',
  'size',
  'creationTimestamp',
  'creationTime',
  'timeCreated',
];

/** Lists lose their order, and an empty one is the same as none. */
function steady(value: unknown): unknown {
  if (Array.isArray(value))
    return value.length
      ? sortBy(value.map(steady), each => JSON.stringify(each))
      : undefined;
  if (!isPlainObject(value)) return value;
  const fields = value as Json;
  return fields.key === 'user-data'
    ? { key: fields.key }
    : mapValues(omit(fields, volatile), steady);
}

export function snapshot(
  { resources }: Cloud,
  aliases: Record<string, string> = {},
): Record<string, Json> {
  const paths = resources.paths();
  // An allotted address stands for whatever reserved it, or else for what uses it.
  const owners = new Map(
    sortBy(
      paths.filter(isCompute),
      path => collectionOf(path) === 'addresses',
    ).flatMap(path =>
      ipsOf(resources.get(path)).map(ip => [
        ip,
        `address of ${lastPart(path)}`,
      ]),
    ),
  );
  const text = Object.entries(aliases).reduce(
    (result, [from, to]) => result.replaceAll(from, to),
    JSON.stringify(
      Object.fromEntries(paths.map(path => [path, resources.get(path)])),
      (_, value) => owners.get(value) ?? value,
    ),
  );
  return JSON.parse(JSON.stringify(steady(JSON.parse(text))));
}

/** Those that have booted. */
export function instances({ resources }: Cloud): GcpInstance[] {
  return resources
    .entries()
    .filter(([path]) => collectionOf(path) === 'instances')
    .map(([, instance]) => instance)
    .filter(({ status }) => status !== 'PROVISIONING')
    .map(instance => ({
      id: instance.id,
      name: instance.name,
      project: projectOf(instance.selfLink),
      zone: lastPart(instance.zone),
      status: instance.status,
      internalIp: instance.networkInterfaces[0].networkIP,
      tags: instance.tags?.items ?? [],
      userData: instance.metadata?.items?.find(
        ({ key }: Json) => key === 'user-data',
      )?.value,
      serviceAccount: instance.serviceAccounts?.[0]?.email,
      createdAt: instance.creationTimestamp,
    }));
}
