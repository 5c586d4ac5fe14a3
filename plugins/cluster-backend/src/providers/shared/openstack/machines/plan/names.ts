import type { Finding } from '@slipway/plugin-cluster-common';
import { compact } from 'lodash';
import { error } from '../../../findings';
import { dnsLabelSchema } from '../../../names';
import {
  instancesOf,
  instancesOfPool,
  type Layout,
  type Maker,
} from '../layout';

/** A node's name is also the value of a label. */
const longestNodeName = 63;

const nodeNameRule = `A node takes its instance's name, which must have at most ${longestNodeName} lower-case letters, digits, hyphens and dots.`;

function isNodeName(name: string): boolean {
  return (
    name.length <= longestNodeName &&
    name.split('.').every(label => dnsLabelSchema.safeParse(label).success)
  );
}

/** The rules that need no cloud. */
export function checkNames(layout: Layout, maker: Maker): Finding[] {
  const { pools = [], servers = [] } = layout.machines;
  const poolNames = new Set<string>();
  const instanceNames = new Set<string>();
  const isRepeat = (seen: Set<string>, name: string): boolean =>
    seen.size === seen.add(name).size;
  const repeated = (path: string, name: string): Finding =>
    error('name-repeated', path, `The name ${name} is used twice.`);

  const ofPools = pools.map((pool, index) => {
    const path = `machines.pools[${index}].name`;
    const [issue] = dnsLabelSchema.safeParse(pool.name).error?.issues ?? [];
    if (issue) return error('name-invalid', path, issue.message);
    if (isRepeat(poolNames, pool.name)) return repeated(path, pool.name);
    if (maker === 'platform') return undefined;

    const names = instancesOfPool(layout, pool).map(({ name }) => name);
    const [twice] = names.filter(name => isRepeat(instanceNames, name));
    if (twice) return repeated(path, twice);
    const wrong = names.find(name => !isNodeName(name));
    return (
      wrong &&
      error(
        'node-name-invalid',
        path,
        `A server would be called ${wrong}. ${nodeNameRule}`,
      )
    );
  });
  const ofServers = servers.map(({ name, roles }, index) => {
    const path = `machines.servers[${index}].name`;
    if (isRepeat(instanceNames, name)) return repeated(path, name);
    return (
      !roles.includes('salt-master') &&
      !isNodeName(name) &&
      error(
        'node-name-invalid',
        path,
        `"${name}" cannot be a node. ${nodeNameRule} Rename the instance.`,
      )
    );
  });
  return compact([
    instancesOf(layout).length === 0 &&
      error(
        'machines-missing',
        'machines',
        'The cluster has no machines. Ask for a pool of servers, or name existing ones.',
      ),
    ...ofPools,
    ...ofServers,
  ]);
}
