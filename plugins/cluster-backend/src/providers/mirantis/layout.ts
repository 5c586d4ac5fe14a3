import type { Finding } from '@slipway/plugin-cluster-common';
import type {
  MachineRole,
  Machines,
  MirantisSpec,
} from '@slipway/plugin-cluster-common/internal';
import { compact, difference, sumBy, takeWhile } from 'lodash';
import { error } from '../shared/findings';
import type { Layout } from '../shared/openstack/machines';
import { listOf, suggest } from '../shared/suggest';
import type { Names } from './model/Folder';

type Group = keyof Names;

export const groups: { id: Group; noun: string; roles: MachineRole[] }[] = [
  { id: 'saltMaster', noun: 'Salt Master', roles: ['salt-master'] },
  { id: 'control', noun: 'control node', roles: ['controlplane', 'etcd'] },
  { id: 'compute', noun: 'compute node', roles: ['worker'] },
];

export function groupOf({ roles }: { roles: MachineRole[] }): Group {
  if (roles.includes('salt-master')) return 'saltMaster';
  return roles.every(role => role === 'worker') ? 'compute' : 'control';
}

/** The pools' servers take, in order, the model's names that no existing server has. */
export function layoutOf(
  cluster: string,
  { machines, names }: Pick<MirantisSpec, 'machines' | 'names'>,
): Layout {
  const existing = (machines.servers ?? []).map(({ name }) => name);
  return {
    cluster,
    machines,
    nameOf: (pool, index) => {
      const group = groupOf(pool);
      const earlier = takeWhile(
        machines.pools,
        ({ name }) => name !== pool.name,
      ).filter(each => groupOf(each) === group);
      const free = difference(names?.[group], existing);
      return (
        free[sumBy(earlier, 'count') + index] ?? `${pool.name}-${index + 1}`
      );
    },
  };
}

/** Whether the machines are those that the model expects. */
export function checkLayout(machines: Machines, names: Names): Finding[] {
  const { pools = [], servers = [] } = machines;
  const mixed = Object.entries({ pools, servers }).flatMap(([list, items]) =>
    items.map(
      ({ roles }, index) =>
        roles.includes('salt-master') &&
        roles.some(role => role !== 'salt-master') &&
        error(
          'salt-master-is-node',
          `machines.${list}[${index}].roles`,
          'The Salt Master is never a node. Give it no other role.',
        ),
    ),
  );
  const miscounted = groups.map(({ id, noun }) => {
    const count =
      sumBy(pools, pool => (groupOf(pool) === id ? pool.count : 0)) +
      servers.filter(server => groupOf(server) === id).length;
    const expected = names[id].length;
    return (
      count !== expected &&
      error(
        'machines-miscounted',
        'machines',
        `The model expects ${expected} ${noun}${expected === 1 ? '' : 's'} (${listOf(names[id])}), and the request has ${count}.`,
      )
    );
  });
  // The cloud provider never looks the Salt Master up.
  const misnamed = servers.map((server, index) => {
    const group = groupOf(server);
    return (
      group !== 'saltMaster' &&
      !names[group].includes(server.name) &&
      error(
        'instance-misnamed',
        `machines.servers[${index}].name`,
        `The model has no ${group} node ${server.name}, and a node must be named as its instance is. Rename the instance. ${suggest(server.name, names[group])}`,
      )
    );
  });
  return compact([...mixed, ...miscounted, ...misnamed]);
}
