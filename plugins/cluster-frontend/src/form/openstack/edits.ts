import type { JsonObject } from '@backstage/types';
import type { OpenStackOptions } from '@slipway/plugin-cluster-common/internal';
import countBy from 'lodash/countBy';
import pick from 'lodash/pick';
import {
  isObject,
  itemPaths,
  listAt,
  withItem,
  withValues,
} from '../spec/paths';
import { paths } from './distributions';

/** One worker, on the last pool's kind of server. */
export function withAnotherPool(spec: JsonObject): JsonObject {
  const pools = listAt(spec, paths.pools).filter(isObject);
  const taken = new Set(pools.map(({ name }) => name));
  let number = pools.length + 1;
  while (taken.has(`pool-${number}`)) number += 1;
  return withItem(spec, paths.pools, {
    name: `pool-${number}`,
    count: 1,
    roles: ['worker'],
    ...pick(pools.at(-1), 'flavor', 'image', 'zone', 'diskGiB'),
  });
}

export type Folder = NonNullable<OpenStackOptions['folders']>[number];

/** Gives each role that is one pool's alone as many servers as the folder expects. */
export function withCountsOf(
  spec: JsonObject,
  folder: Folder | undefined,
): JsonObject {
  const withRole = (list: string, role: string): string[] =>
    itemPaths(spec, list).filter(item =>
      listAt(spec, `${item}.roles`).includes(role),
    );
  const counts = Object.entries(countBy(folder?.machines, 'role')).flatMap(
    ([role, count]) => {
      const pools = withRole(paths.pools, role);
      const isAlone =
        pools.length === 1 && withRole(paths.servers, role).length === 0;
      return isAlone ? [[`${pools[0]}.count`, count]] : [];
    },
  );
  return withValues(spec, Object.fromEntries(counts));
}
