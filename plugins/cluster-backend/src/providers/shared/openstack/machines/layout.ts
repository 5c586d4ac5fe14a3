import type { JsonObject } from '@backstage/types';
import type { Size } from '@slipway/plugin-cluster-common';
import {
  type MachinePool,
  type MachineRole,
  type Machines,
  machinesSchema,
} from '@slipway/plugin-cluster-common/internal';
import { compact, round, sumBy, times } from 'lodash';
import type { Flavor } from '../../../../connectors/openstack';
import type { Footprint } from '../../../provider';

export interface Layout {
  cluster: string;
  machines: Machines;
  /** Counts from 0. Without it, `<cluster>-<pool>-<index + 1>`. */
  nameOf?: (pool: MachinePool, index: number) => string;
}

/** A server that a cluster should have. */
export interface Instance {
  name: string;
  roles: MachineRole[];
  /** Absent for an existing server. */
  pool?: MachinePool;
}

/** Who makes the pools' servers. Slipway never replaces one, and a platform such as Rancher does. */
export type Maker = 'slipway' | 'platform';

/** Nothing, if they are malformed. */
export function machinesOf(spec: JsonObject): Machines | undefined {
  return machinesSchema.safeParse(spec.machines).data;
}

export function instancesOfPool(
  { cluster, nameOf }: Layout,
  pool: MachinePool,
): Instance[] {
  return times(pool.count, index => ({
    name: nameOf?.(pool, index) ?? `${cluster}-${pool.name}-${index + 1}`,
    roles: pool.roles,
    pool,
  }));
}

/** The pools' servers, then the existing ones. */
export function instancesOf(layout: Layout): Instance[] {
  const { pools = [], servers = [] } = layout.machines;
  return [
    ...pools.flatMap(pool => instancesOfPool(layout, pool)),
    ...servers.map(({ name, roles }) => ({ name, roles })),
  ];
}

function groupsOf(
  machines: Machines | undefined,
): { flavor?: string; count: number; roles: MachineRole[] }[] {
  return [
    ...(machines?.pools ?? []).filter(({ count }) => count > 0),
    ...(machines?.servers ?? []).map(server => ({ ...server, count: 1 })),
  ];
}

export function footprintOf(spec: JsonObject): Footprint {
  return {
    machines: groupsOf(machinesOf(spec)).map(({ flavor = '', count }) => ({
      type: flavor,
      min: count,
      max: count,
    })),
    awake: 1,
  };
}

/** A Salt Master is no node, though its CPUs and memory count. */
export function sizeOf(machines: Machines, flavors: Flavor[]): Size {
  const exactly = (value: number): Size['nodes'] => ({
    min: value,
    max: value,
  });
  const groups = groupsOf(machines);
  const nodes = exactly(
    sumBy(groups, ({ roles, count }) =>
      roles.includes('salt-master') ? 0 : count,
    ),
  );
  const known = compact(
    groups.map(({ flavor, count }) => {
      const [found] = withNameOrId(flavors, flavor);
      return found && { cpus: found.vcpus * count, ram: found.ram * count };
    }),
  );
  return known.length < groups.length
    ? { nodes }
    : {
        nodes,
        cpus: exactly(sumBy(known, 'cpus')),
        memoryGiB: exactly(gibOf(sumBy(known, 'ram'))),
      };
}

export function gibOf(mib: number): number {
  return round(mib / 1024, 2);
}

/** Several, where a name repeats. */
export function withNameOrId<Item extends { id: string; name: string }>(
  items: Item[],
  given: string | undefined,
): Item[] {
  const named = items.filter(({ name }) => name === given);
  return named.length > 0 ? named : items.filter(({ id }) => id === given);
}
