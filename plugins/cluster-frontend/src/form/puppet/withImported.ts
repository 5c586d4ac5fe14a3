import type { JsonObject } from '@backstage/types';
import differenceWith from 'lodash/differenceWith';
import isEmpty from 'lodash/isEmpty';
import isEqual from 'lodash/isEqual';
import omit from 'lodash/omit';
import omitBy from 'lodash/omitBy';
import unionWith from 'lodash/unionWith';
import { listAt } from '../spec/paths';
import { hieraOf, hostsOf } from './hiera';

/** Applies what differs between two readings, and leaves the rest as it is now. */
function withNews(
  now: JsonObject,
  before: JsonObject,
  after: JsonObject,
): JsonObject {
  const isAsBefore = (value: unknown, key: string): boolean =>
    isEqual(value, before[key]);
  return {
    ...omitBy(now, (value, key) => isAsBefore(value, key) && !(key in after)),
    ...omitBy(after, isAsBefore),
  };
}

/** Each of `others` takes out one equal host, since those without a name look alike. */
function without(hosts: JsonObject[], others: JsonObject[]): JsonObject[] {
  const left = [...hosts];
  for (const other of others) {
    const index = left.findIndex(
      host => host.name === other.name && isEqual(host, other),
    );
    if (index >= 0) left.splice(index, 1);
  }
  return left;
}

function withHosts(
  now: JsonObject[],
  before: JsonObject[],
  after: JsonObject[],
): JsonObject[] {
  const hosts = without(now, without(before, after));
  for (const host of without(after, before)) {
    const isSame = ({ name }: JsonObject): boolean =>
      Boolean(name) && name === host.name;
    const index = hosts.findIndex(isSame);
    if (index < 0) {
      hosts.push(host);
      continue;
    }
    const [known, old = {}] = [hosts[index], before.find(isSame)];
    const hiera = withNews(hieraOf(known), hieraOf(old), hieraOf(host));
    const fields = omit(withNews(known, old, host), 'hiera');
    hosts[index] = isEmpty(hiera) ? fields : { ...fields, hiera };
  }
  return hosts;
}

/**
 * Lays an import over a spec. It takes the place of an `earlier` reading of
 * some of its files, and keeps what was edited or removed since that.
 */
export function withImported(
  spec: JsonObject,
  imported: JsonObject,
  earlier: JsonObject = {},
): JsonObject {
  const manifests = unionWith(
    listAt(spec, 'manifests'),
    differenceWith(
      listAt(imported, 'manifests'),
      listAt(earlier, 'manifests'),
      isEqual,
    ),
    isEqual,
  );
  return {
    ...spec,
    hosts: withHosts(hostsOf(spec), hostsOf(earlier), hostsOf(imported)),
    hiera: withNews(hieraOf(spec), hieraOf(earlier), hieraOf(imported)),
    ...(manifests.length > 0 && { manifests }),
  };
}
