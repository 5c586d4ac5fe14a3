import type { JsonObject } from '@backstage/types';
import differenceWith from 'lodash/differenceWith';
import isEmpty from 'lodash/isEmpty';
import isEqual from 'lodash/isEqual';
import omitBy from 'lodash/omitBy';
import unionWith from 'lodash/unionWith';
import { listAt } from '../spec/paths';
import { hieraOf, hostsOf } from './hiera';

function withHost(hosts: JsonObject[], host: JsonObject): JsonObject[] {
  const known = host.name && hosts.find(({ name }) => name === host.name);
  if (!known) return [...hosts, host];
  const hiera = { ...hieraOf(known), ...hieraOf(host) };
  const merged = { ...known, ...host, ...(!isEmpty(hiera) && { hiera }) };
  return hosts.map(each => (each === known ? merged : each));
}

/**
 * Lays an import over a spec. It takes the place of an `earlier` reading of
 * some of its files, and keeps the values that were edited since that.
 */
export function withImported(
  spec: JsonObject,
  imported: JsonObject,
  earlier: JsonObject = {},
): JsonObject {
  const [now, before, after] = [spec, earlier, imported].map(hieraOf);
  const isAsBefore = (value: unknown, key: string): boolean =>
    isEqual(value, before[key]);
  const ownHosts = differenceWith(hostsOf(spec), hostsOf(earlier), isEqual);
  const manifests = unionWith(
    listAt(spec, 'manifests'),
    listAt(imported, 'manifests'),
    isEqual,
  );
  return {
    ...spec,
    hosts: hostsOf(imported).reduce(withHost, ownHosts),
    hiera: {
      ...omitBy(now, (value, key) => isAsBefore(value, key) && !(key in after)),
      ...omitBy(after, isAsBefore),
    },
    ...(manifests.length > 0 && { manifests }),
  };
}
